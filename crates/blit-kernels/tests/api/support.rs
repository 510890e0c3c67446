use blit_kernels::{Backend, Blend, Fade, Format, Surface, SurfaceMut, blend, fade};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

/// Widths that reach the gathered rows, the vector body and the tail.
pub const WIDTHS: [u32; 4] = [1, 17, 64, 133];

pub fn backends() -> impl Iterator<Item = Backend> {
    Backend::ALL.iter().copied().filter(|backend| backend.is_available())
}

pub fn generator(seed: u64) -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(seed)
}

pub fn bytes_of<F: Format>(pixels: &[u32]) -> Vec<u8> {
    let mut bytes = vec![0; pixels.len() * F::ID.bytes()];
    let mut row = SurfaceMut::<F>::new(&mut bytes, pixels.len() as u32, 1).unwrap();
    (0..).zip(pixels).for_each(|(x, &pixel)| row.set_pixel(x, 0, pixel));
    bytes
}

pub fn pixels_of<F: Format>(surface: &Surface<'_, F>) -> Vec<u32> {
    let places = (0..surface.height()).flat_map(|y| (0..surface.width()).map(move |x| (x, y)));
    places.map(|(x, y)| surface.pixel(x, y).unwrap()).collect()
}

/// The one pixel that `run` turns a row of `d` into, on the default backend and on each by name.
fn uniform_result<F: Format>(d: u32, run: impl Fn(&mut SurfaceMut<'_, F>, Option<Backend>)) -> u32 {
    let mut results = Vec::new();
    for backend in backends().map(Some).chain([None]) {
        for width in WIDTHS {
            let mut bytes = bytes_of::<F>(&vec![d; width as usize]);
            let mut row = SurfaceMut::<F>::new(&mut bytes, width, 1).unwrap();
            run(&mut row, backend);
            results.extend(pixels_of(&row.as_surface()));
        }
    }
    results.dedup();
    assert_eq!(results.len(), 1, "the backends or the columns differ: {results:X?}");
    results[0]
}

pub fn blended<S: Format, D: Format>(kernel: impl Blend<S, D>, s: u32, d: u32) -> u32 {
    uniform_result::<D>(d, |row, backend| {
        let source = bytes_of::<S>(&vec![s; row.width() as usize]);
        let source = Surface::<S>::new(&source, row.width(), 1).unwrap();
        match backend {
            Some(backend) => blend(row, &source, kernel.on(backend)).unwrap(),
            None => blend(row, &source, kernel).unwrap(),
        }
    })
}

pub fn faded<F: Format>(kernel: impl Fade<F>, d: u32) -> u32 {
    uniform_result::<F>(d, |row, backend| match backend {
        Some(backend) => fade(row, kernel.on(backend)).unwrap(),
        None => fade(row, kernel).unwrap(),
    })
}
