//! A sprite at any position, plain or prepared, on any backend, draws what a model does.
#![no_main]

use blit_kernels::{
    Backend, CopyPixels, Kernel, Keyable, Paint, PreparedSprite, Rgb565, Surface, SurfaceMut, draw,
};

libfuzzer_sys::fuzz_target!(|input: ([u8; 5], (i32, i32), [u8; 2], Vec<u8>)| {
    let ([width, height, room_across, room_down, backend], (x, y), shrink, pattern) = input;
    let (width, height, room) =
        (u32::from(width), u32::from(height % 8), (u32::from(room_across), u32::from(room_down % 8)));
    let at = (x >> (shrink[0] % 32), y >> (shrink[1] % 32));
    let backend = Some(Backend::ALL[usize::from(backend) % Backend::ALL.len()])
        .filter(|backend| backend.is_available());
    let backend = backend.unwrap_or(Backend::best());
    let pixels: Vec<u16> =
        pattern.into_iter().chain([1]).map(u16::from).cycle().take((width * height) as usize).collect();
    let sprite = Surface::<Rgb565>::new(&pixels, width, height).unwrap();

    let model = |index: u32| {
        let from = |screen: u32, corner: i32| u32::try_from(i64::from(screen) - i64::from(corner)).ok();
        sprite.pixel(from(index % room.0, at.0)?, from(index / room.0, at.1)?).filter(|&pixel| pixel != 0)
    };
    let expected: Vec<u16> = (0..room.0 * room.1).map(|index| model(index).unwrap_or(999) as u16).collect();
    let (mut plain, mut prepared) = (vec![999_u16; expected.len()], vec![999_u16; expected.len()]);
    draw(
        &mut SurfaceMut::new(&mut plain, room.0, room.1).unwrap(),
        &sprite,
        at,
        CopyPixels.keyed(0).on(backend),
    )
    .unwrap();
    let mut storage = vec![0; PreparedSprite::bytes_for_keyed(&sprite, 0)];
    let runs = PreparedSprite::from_keyed(&sprite, 0, &mut storage).unwrap();
    draw(&mut SurfaceMut::new(&mut prepared, room.0, room.1).unwrap(), &runs, at, Paint::new().on(backend))
        .unwrap();
    assert!(plain == expected && prepared == expected);
});
