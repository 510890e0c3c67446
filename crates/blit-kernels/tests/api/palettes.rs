use blit_kernels::*;

#[test]
fn a_palette_fades_without_its_pixels() {
    let palette = Palette::new(&[0xFF_8001, 0x10_2030]).unwrap();
    assert_eq!(palette.faded(Scale::new(128)).unwrap().colours().collect::<Vec<_>>(), [0x7F_4000, 0x08_1018]);
    assert!(matches!(palette.faded(Scale::new(257)), Err(Error::OutOfRange { .. })));
}

#[test]
fn a_tie_takes_the_lowest_index() {
    let palette = Palette::new(&[0xFF_FFFF, 0x00_0010, 0x00_0000, 0x00_0010]).unwrap();
    assert_eq!([8, 7, 16].map(|blue| palette.nearest(blue)), [1, 2, 1]);
}

#[test]
fn a_palette_has_1_to_256_colours() {
    assert!(
        Palette::new(&[]).is_err() && Palette::new(&[0; 257]).is_err() && Palette::new(&[0; 256]).is_ok()
    );
}

#[test]
fn an_index_past_the_end_shows_black() {
    let (palette, mut pixels) = (Palette::new(&[0xFF_0000]).unwrap(), [1_u16; 2]);
    let indices = Surface::<Index8>::new(&[0_u8, 200], 2, 1).unwrap();
    blend(&mut SurfaceMut::<Rgb565>::new(&mut pixels, 2, 1).unwrap(), &indices, Expand::new(&palette))
        .unwrap();
    assert_eq!(pixels.map(u16::from_le), [0xF800, 0]);
}
