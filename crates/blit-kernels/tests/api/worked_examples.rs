//! Results worked out apart from both the kernels and the reference.

use blit_kernels::*;

use crate::support::{blended, faded};

#[test]
fn blends() {
    assert_eq!(blended::<Rgb565, Rgb565>(Lookup::new(12), 0xFD20, 0x041F), 0x6452);
    assert_eq!(blended::<Rgb555, Rgb555>(Lookup::new(31), 0xFFFF, 0), 0x7FFF);
    assert_eq!(blended::<Rgb565, Rgb565>(Halve, 0xFFFF, 0xFFFF), 0xF7DE);
    assert_eq!(blended::<Rgb565, Rgb565>(Shift16::new(8), 0xFFFF, 0xFFFF), 0xFFFF);
    assert_eq!(blended::<Rgb565, Rgb565>(Shift16::new(5), 0xFD20, 0x041F), 0x6493);
    assert_eq!(blended::<Rgb888, Rgb888>(Shift16::new(1), 0x0F_80FF, 0x10_2000), 0x13_2613);
    assert_eq!(blended::<Rgb565, Rgb565>(Float::new(0.4), 0xFD20, 0x041F), 0x6493);
    assert_eq!(blended::<Rgb565, Rgb565>(Lerp::new(50), 0xFFFF, 0x3006), 0x598B);
    assert_eq!(blended::<Xrgb8888, Xrgb8888>(Lerp::new(128), 0xFFFF_FF00, 0x00FF_FFFF), 0x80FF_FF7F);
    assert_eq!(blended::<Argb8888, Rgb565>(Over::new(255), 0x80FF_8000, 0x041F), 0x840F);
}

#[test]
fn fades() {
    assert_eq!(faded::<Rgb565>(LookupFade::new(16), 0xFFFF), 0x7C0F);
    assert_eq!(faded::<Rgb888>(StepDown::new(10), 0x05_FAFA), 0x00_F0F0);
    assert_eq!(faded::<Rgb565>(StepDown::new(1), 0xFFFF), 0xF7BE);
    assert_eq!(faded::<Xrgb8888>(StepUp::new(10), 0x8005_FAFA), 0x800F_FFFF);
    assert_eq!(faded::<Rgb888>(Scale::new(128), 0xFF_8001), 0x7F_4000);
    assert_eq!(faded::<Rgb565>(Tint, 0xFD20), 0x000E);
    assert_eq!(faded::<Rgb565>(Tint, 0), 0x0001);
}

#[test]
fn the_classic_table_gives_the_same_bits() {
    let mut storage = vec![0; ShadeTable::<Rgb565>::ENTRIES];
    let table = ShadeTable::<Rgb565>::new(&mut storage).unwrap();
    assert_eq!(blended::<Rgb565, Rgb565>(Lookup::new(12).with_table(table), 0xFD20, 0x041F), 0x6452);
    assert_eq!(faded::<Rgb565>(LookupFade::new(16).with_table(table), 0xFFFF), 0x7C0F);
}

#[test]
fn colours_as_pixels() {
    assert_eq!(Rgb565::rgb(255, 128, 0), 0xFC00);
    assert_eq!(Rgb565Be::rgb(255, 128, 0), 0xFC00);
    assert_eq!(Bgr888::rgb(1, 2, 3), 0x03_0201);
    assert_eq!(Argb1555::rgb(0, 0, 255), 0x801F);
    assert_eq!(Abgr8888::rgb(1, 2, 3), 0xFF03_0201);
}

#[test]
fn formats_by_name_and_by_masks() {
    for &format in PixelFormat::ALL {
        assert_eq!(PixelFormat::from_name(&format.to_string()), Some(format));
        if !format.is_premultiplied() {
            assert_eq!(PixelFormat::from_masks(format.masks()), Ok(format));
        }
    }
    let fifteen_bit = ChannelMasks { bits: 15, red: 0x7C00, green: 0x3E0, blue: 0x1F, alpha: 0 };
    assert_eq!(PixelFormat::from_masks(fifteen_bit), Ok(PixelFormat::Rgb555));
    let message =
        PixelFormat::from_masks(ChannelMasks { red: 0x1234, ..fifteen_bit }).unwrap_err().to_string();
    assert!(message.contains("0x1234") && message.contains("0x3e0"), "{message}");
}
