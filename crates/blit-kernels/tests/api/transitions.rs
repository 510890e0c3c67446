use blit_kernels::*;

/// Wider than the strips in which a blend fades to black.
const WIDTH: u32 = 700;
static WHITE: [u16; WIDTH as usize] = [0xFFFF; WIDTH as usize];
static BLUE: [u16; WIDTH as usize] = [0x001F; WIDTH as usize];

fn surface(pixels: &'static [u16]) -> Surface<'static, Rgb565> {
    Surface::new(pixels, WIDTH, 1).unwrap()
}

fn frames(mut transition: Transition<'_, Rgb565>) -> Vec<Vec<u16>> {
    let (mut frames, mut screen) = (Vec::new(), vec![0x1234_u16; WIDTH as usize]);
    while transition.draw_next(&mut SurfaceMut::new(&mut screen, WIDTH, 1).unwrap()).unwrap() {
        frames.push(screen.clone());
    }
    frames
}

fn check_fade<K: FadesOut<Rgb565>>() {
    let mut out = frames(Transition::fade_to_black::<K>(surface(&WHITE)));
    assert_eq!((out.len(), &out[0][..], &out[31][..]), (32, &WHITE[..], &[0; WIDTH as usize][..]));
    out.reverse();
    assert_eq!(frames(Transition::fade_from_black::<K>(surface(&WHITE))), out);
}

fn check_blend<K: FadesOut<Rgb565> + Blend<Rgb565>>() {
    check_fade::<K>();
    for count in [2, 7, 300] {
        let all =
            frames(Transition::cross_fade::<K>(surface(&WHITE), surface(&BLUE)).with_frames(count).unwrap());
        assert_eq!(
            (all.len(), &all[0][..], &all[all.len() - 1][..]),
            (count as usize, &WHITE[..], &BLUE[..])
        );
    }
}

#[test]
fn every_kernel_starts_and_ends_exactly() {
    check_fade::<Scale>();
    check_fade::<StepDown>();
    check_fade::<Fill>();
    check_fade::<LookupFade<'_, Rgb565>>();
    check_blend::<Lerp>();
    check_blend::<Shift16>();
    check_blend::<Float>();
    check_blend::<Stipple>();
    check_blend::<Lookup<'_, Rgb565>>();
}

#[test]
fn frames_take_the_nearest_level() {
    let (black, white, mut screen) = ([0_u8; 3], [255_u8; 3], [0_u8; 3]);
    let [black, white] = [&black, &white].map(|pixel| Surface::<Rgb888>::new(pixel, 1, 1).unwrap());
    let transition = Transition::cross_fade::<Lerp>(black, white).with_frames(5).unwrap();
    let alphas = [0, 1, 2, 3, 4].map(|index| {
        transition.draw_frame(&mut SurfaceMut::new(&mut screen, 1, 1).unwrap(), index).unwrap();
        screen[0]
    });
    assert_eq!((transition.frames(), alphas), (5, [0, 64, 128, 191, 255]));
}

#[test]
fn bad_counts_indices_and_sizes_are_errors() {
    let transition = Transition::fade_to_black::<Lerp>(surface(&WHITE));
    let mut pixels = [0_u16; WIDTH as usize];
    let mut screen = SurfaceMut::new(&mut pixels, WIDTH, 1).unwrap();
    assert!(matches!(transition.draw_frame(&mut screen, 32), Err(Error::OutOfRange { .. })));
    let mut part = screen.sub(Rect::new(0, 0, 9, 1)).unwrap();
    assert!(matches!(transition.draw_frame(&mut part, 0), Err(Error::SizeMismatch { .. })));
    assert!(matches!(transition.with_frames(1), Err(Error::OutOfRange { .. })));
}
