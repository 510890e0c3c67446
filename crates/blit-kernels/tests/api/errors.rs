//! Bad arguments are typed errors, and leave the destination as it was.

use blit_kernels::*;

fn refusal(run: impl Fn(&mut SurfaceMut<'_, Rgb565>, &Surface<'_, Rgb565>) -> Result<(), Error>) -> Error {
    let (source, mut pixels) = ([0xFFFF_u16; 80], [0x1234_u16; 80]);
    let error =
        run(&mut SurfaceMut::new(&mut pixels, 40, 2).unwrap(), &Surface::new(&source, 40, 2).unwrap());
    assert_eq!(pixels, [0x1234; 80]);
    error.unwrap_err()
}

#[test]
fn amounts_out_of_range() {
    let errors = [
        refusal(|dst, _| fade(dst, Scale::new(257))),
        refusal(|dst, _| fade(dst, LookupFade::new(32))),
        refusal(|dst, src| blend(dst, src, Lookup::new(32))),
        refusal(|dst, src| blend(dst, src, Shift16::new(17))),
        refusal(|dst, src| blend(dst, src, Stipple::new(17))),
        refusal(|dst, src| blend(dst, src, Shadow::new(0, 17))),
        refusal(|dst, src| blend(dst, src, Float::new(f32::NAN))),
        refusal(|dst, src| blend(dst, src, Float::new(-0.01))),
        refusal(|dst, src| draw(dst, src, (500, 500), Float::new(1.01))),
    ];
    assert!(errors.iter().all(|error| matches!(error, Error::OutOfRange { .. })), "{errors:?}");
    assert_eq!(errors[0].to_string(), "the scale amount must be from 0 to 256, not 257");
}

#[test]
fn mismatched_sizes() {
    let part = Rect::new(0, 0, 39, 2);
    let errors = [
        refusal(|dst, src| blend(dst, &src.sub(part)?, Average)),
        refusal(|dst, src| blend_into(dst, src, &src.sub(part)?, Average)),
        refusal(|dst, src| blend_into(dst, &src.sub(part)?, src, Average)),
        refusal(|dst, src| fade_into(dst, &src.sub(part)?, Scale::new(1))),
    ];
    assert_eq!(errors, [Error::SizeMismatch { expected: (40, 2), actual: (39, 2) }; 4]);
}

#[test]
fn a_missing_backend_is_never_a_fallback() {
    // No CPU has both AVX2 and NEON, so this always runs.
    for &backend in Backend::ALL.iter().filter(|backend| !backend.is_available()) {
        assert_eq!(
            refusal(|dst, src| blend(dst, src, Average.on(backend))),
            Error::BackendUnavailable(backend.name())
        );
    }
    let table = vec![0; Clut::ENTRIES];
    let error = refusal(|dst, _| fade(dst, Clut::new(&table)?.on(Backend::Portable)));
    assert_eq!(error, Error::BackendUnsupported("portable"));
    assert!(Backend::best().is_available());
}

#[test]
fn surfaces_that_do_not_fit_their_memory() {
    let error = |width: u32, height: u32, pitch: usize| {
        Surface::<Rgb888>::with_pitch(&[0_u8; 16], width, height, pitch).err()
    };
    assert_eq!(error(2, 2, 10), None);
    assert_eq!(error(2, 2, 11), Some(Error::BufferTooShort { needed: 17, actual: 16 }));
    assert_eq!(error(2, 2, 5), Some(Error::PitchTooSmall { pitch: 5, row_bytes: 6 }));
    assert_eq!(error(2, 3, usize::MAX), Some(Error::TooLarge { size: (2, 3) }));
    assert_eq!(error(2, 2, usize::MAX), Some(Error::TooLarge { size: (2, 2) }));
}

#[test]
fn tables_that_do_not_fit_their_storage() {
    let short = |needed: usize| Some(Error::BufferTooShort { needed, actual: 20 });
    assert_eq!(ShadeTable::<Rgb565>::new(&mut [0; 10]).err(), short(4 << 20));
    assert_eq!(Clut::new(&[0; 10]).err(), short(2 << 16));
    assert_eq!(Tint::table::<Rgb565>(&mut [0; 10]).err(), short(2 << 16));
    assert_eq!(Lookup8::new(&Palette::new(&[0]).unwrap(), 1, &mut [0; 20]).err(), short(1 << 16));
}

#[test]
fn empty_surfaces_are_fine() {
    for (width, height) in [(0, 0), (0, u32::MAX), (u32::MAX, 0)] {
        let mut frame = SurfaceMut::<Rgb565>::new::<u16>(&mut [], width, height).unwrap();
        assert_eq!(fade(&mut frame, Scale::new(3)), Ok(()));
        let source = Surface::<Rgb888>::new::<u8>(&[], width, height).unwrap();
        assert_eq!(blend(&mut frame, &source, Convert::dithered()), Ok(()));
        frame.scroll(1, 1);
    }
}
