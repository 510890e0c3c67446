//! Runs one blit on one backend and prints its pixel count, for `scripts/neon-cycles` to trace.
//! With no arguments it lists the blits.

use blit_kernels::*;

const WIDTH: u32 = 1 << 16;

fn mix<S: Format, D: Format>(kernel: impl Blend<S, D>, backend: Backend) -> Result<(), Error> {
    let (src, mut dst) = (vec![0_u32; WIDTH as usize], vec![0_u32; WIDTH as usize]);
    let (src, kernel) = std::hint::black_box((src, kernel));
    blend(&mut SurfaceMut::new(&mut dst, WIDTH, 1)?, &Surface::new(&src, WIDTH, 1)?, kernel.on(backend))
}

fn shade<F: Format>(kernel: impl Fade<F>, backend: Backend) -> Result<(), Error> {
    let (mut dst, kernel) = std::hint::black_box((vec![0_u32; WIDTH as usize], kernel));
    fade(&mut SurfaceMut::new(&mut dst, WIDTH, 1)?, kernel.on(backend))
}

type Blit = fn(Backend) -> Result<(), Error>;

const BLITS: &[(&str, Blit)] = &[
    ("lerp/rgb565", |on| mix::<Rgb565, Rgb565>(Lerp::new(102), on)),
    ("lerp/rgb565be", |on| mix::<Rgb565Be, Rgb565Be>(Lerp::new(102), on)),
    ("lerp/rgb565/keyed", |on| mix::<Rgb565, Rgb565>(Lerp::new(102).keyed(1), on)),
    ("lerp/xrgb8888", |on| mix::<Xrgb8888, Xrgb8888>(Lerp::new(102), on)),
    ("average/rgb565", |on| mix::<Rgb565, Rgb565>(Average, on)),
    ("halve/rgb565", |on| mix::<Rgb565, Rgb565>(Halve, on)),
    ("shift16/rgb565", |on| mix::<Rgb565, Rgb565>(Shift16::new(5), on)),
    ("lookup/rgb565", |on| mix::<Rgb565, Rgb565>(Lookup::new(12), on)),
    ("float/rgb565", |on| mix::<Rgb565, Rgb565>(Float::new(0.4), on)),
    ("scale/rgb565", |on| shade::<Rgb565>(Scale::new(102), on)),
    ("step-down/rgb565", |on| shade::<Rgb565>(StepDown::new(10), on)),
    ("add/rgb565", |on| mix::<Rgb565, Rgb565>(Add, on)),
    ("fill/rgb565", |on| shade::<Rgb565>(Fill::new(0x1234, 102), on)),
    ("mask/rgb565", |on| mix::<A8, Rgb565>(Mask::new(0x1234), on)),
    ("over/rgb565", |on| mix::<Argb8888, Rgb565>(Over::new(255), on)),
    ("over/rgb888", |on| mix::<Argb8888, Rgb888>(Over::new(255), on)),
    ("over/xrgb8888", |on| mix::<Argb8888, Xrgb8888>(Over::new(255), on)),
    ("over-premul/xrgb8888", |on| mix::<Argb8888Premul, Xrgb8888>(OverPremul, on)),
    ("convert/rgb565/from-xrgb8888", |on| mix::<Xrgb8888, Rgb565>(Convert::new(), on)),
    ("convert/xrgb8888/from-rgb565", |on| mix::<Rgb565, Xrgb8888>(Convert::new(), on)),
];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, id, backend] = &std::env::args().collect::<Vec<_>>()[..] else {
        BLITS.iter().for_each(|(id, _)| println!("{id}"));
        return Ok(());
    };
    let (_, blit) = BLITS.iter().find(|blit| blit.0 == id).ok_or("no such blit")?;
    blit(Backend::from_name(backend).ok_or("no such backend")?)?;
    println!("{WIDTH}");
    Ok(())
}
