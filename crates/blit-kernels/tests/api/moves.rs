//! Mirroring, rotating and zooming only move pixels. So each draw must equal that of a source moved beforehand.

use blit_kernels::*;
use rand::RngExt;

use crate::support::{backends, generator};

const SCREEN: (u32, u32) = (150, 90);

#[derive(Clone, Copy, Debug)]
struct Moves {
    is_mirrored: bool,
    degrees: u32,
    zoom: u32,
    size: (u32, u32),
    at: (i32, i32),
    seed: u64,
}

impl Moves {
    /// Every mirror and angle, at sizes on both sides of a vector, a tile and the screen.
    fn all() -> impl Iterator<Item = Self> {
        (0..48).map(|seed| {
            let mut random = generator(seed);
            let zoom = [1, 2, 1, 3, 4, random.random_range(5..=16)][seed as usize / 8];
            let mut side = || random.random_range(1..=160 / zoom);
            let size = if seed % 7 == 0 { (side() % 4 + 1, side()) } else { (side(), side()) };
            let at = (random.random_range(-20..30), random.random_range(-20..10));
            Self { is_mirrored: seed % 2 == 1, degrees: seed as u32 / 2 % 4 * 90, zoom, size, at, seed }
        })
    }

    fn noise(self, salt: u64, size: (u32, u32), pixel_bytes: usize) -> Vec<u8> {
        let mut random = generator(self.seed ^ salt << 32);
        (0..size.0 as usize * size.1 as usize * pixel_bytes).map(|_| random.random()).collect()
    }

    fn result_size(self) -> (u32, u32) {
        let (width, height) = (self.size.0 * self.zoom, self.size.1 * self.zoom);
        if self.degrees.is_multiple_of(180) { (width, height) } else { (height, width) }
    }

    fn by_hand(self, bytes: &[u8], pixel_bytes: usize) -> Vec<u8> {
        let mut rows: Vec<Vec<&[u8]>> = bytes
            .chunks(self.size.0 as usize * pixel_bytes)
            .map(|row| row.chunks(pixel_bytes).collect())
            .collect();
        if self.is_mirrored {
            rows.iter_mut().for_each(|row| row.reverse());
        }
        for _ in 0..self.degrees / 90 {
            rows = (0..rows[0].len()).map(|x| rows.iter().rev().map(|row| row[x]).collect()).collect();
        }
        let zoom = self.zoom as usize;
        rows.iter()
            .flat_map(|row| row.iter().flat_map(|pixel| pixel.repeat(zoom)).collect::<Vec<_>>().repeat(zoom))
            .collect()
    }

    fn paint<M: ModeChoice>(self, paint: Paint<M>) -> Paint<M> {
        paint.zoom(self.zoom).rotate(self.degrees).mirrored_if(self.is_mirrored)
    }

    fn drawn<D: Format, K>(self, source: &impl Source<D, K>, kernel: K) -> Vec<u8> {
        let mut bytes = self.noise(9, SCREEN, D::ID.bytes());
        draw(&mut SurfaceMut::new(&mut bytes, SCREEN.0, SCREEN.1).unwrap(), source, self.at, kernel).unwrap();
        bytes
    }

    /// A plane as it lies, and as it is when moved.
    fn planes<S: Format>(self, salt: u64) -> [Surface<'static, S>; 2] {
        let bytes = self.noise(salt, self.size, S::ID.bytes());
        let moved = self.by_hand(&bytes, S::ID.bytes());
        [(bytes, self.size), (moved, self.result_size())]
            .map(|(bytes, size)| Surface::new(bytes.leak(), size.0, size.1).unwrap())
    }
}

fn with_paint<S: Paintable, D: Blendable>(paint: Paint<Mode>) {
    for moves in Moves::all() {
        let [source, moved] = moves.planes::<S>(1);
        let expected = moves.drawn::<D, _>(&moved, paint);
        assert!(
            moves.drawn::<D, _>(&source, moves.paint(paint)) == expected,
            "{} on {}: {moves:?}",
            S::ID,
            D::ID
        );
    }
}

#[test]
fn the_manuals_example() {
    let (source, mut turned) = (Surface::<Index8>::new(&[1_u8, 2, 3, 4, 5, 6], 3, 2).unwrap(), [0_u8; 6]);
    blend(&mut SurfaceMut::new(&mut turned, 2, 3).unwrap(), &source, CopyPixels.rotate(90)).unwrap();
    assert_eq!(turned, [4, 1, 5, 2, 6, 3]);
}

#[test]
fn a_named_kernel_moves_each_size_of_pixel_on_each_backend() {
    fn check<F: Copyable>() {
        for (moves, backend) in Moves::all().flat_map(|moves| backends().map(move |backend| (moves, backend)))
        {
            let [source, moved] = moves.planes::<F>(1);
            let kernel =
                CopyPixels.zoom(moves.zoom).on(backend).rotate(moves.degrees).mirrored_if(moves.is_mirrored);
            assert!(
                moves.drawn(&source, kernel) == moves.drawn(&moved, CopyPixels),
                "{} on {backend}: {moves:?}",
                F::ID
            );
        }
    }
    check::<Index8>();
    check::<Rgb565>();
    check::<Rgb888>();
    check::<Xrgb8888>();
}

#[test]
fn a_paint_moves_any_source_in_any_mode() {
    let (plain, screen) = (Paint::new().mode(Mode::Over), Paint::new().mode(Mode::Screen).opacity(200));
    with_paint::<Rgb565, Rgb565>(plain);
    with_paint::<Rgb565, Rgb565>(screen.recolour([255, 0, 90], 77));
    with_paint::<Bgr555, Rgb565Be>(plain);
    with_paint::<Bgr555, Xrgb8888>(plain);
    with_paint::<A8, Rgb565>(plain.colour([1, 200, 99]));
    with_paint::<Argb8888, Argb8888Premul>(screen.modulate([9, 200, 255]));
}

#[test]
fn a_plane_of_alphas_a_palette_and_packed_coverage_move_with_their_pixels() {
    let palette = Palette::new(&(0..256).map(|index| index * 0x01_3579).collect::<Vec<u32>>()).unwrap();
    for moves in Moves::all() {
        let ([colours, moved], [alphas, moved_alphas]) = (moves.planes::<Rgb565>(1), moves.planes::<A8>(2));
        let paint = Paint::new().opacity(201);
        let expected = moves.drawn::<Rgb565, _>(&MaskedImage::new(moved, moved_alphas).unwrap(), paint);
        assert!(
            moves.drawn::<Rgb565, _>(&MaskedImage::new(colours, alphas).unwrap(), moves.paint(paint))
                == expected,
            "{moves:?}"
        );

        let [indices, moved] = moves.planes::<Index8>(3).map(|plane| IndexedImage::new(plane, &palette));
        let expected = moves.drawn::<Rgb565, _>(&moved.with_alphas(moved_alphas).unwrap(), paint.keyed(7));
        let kernel = moves.paint(paint.keyed(7)).mirrored().on(Backend::Swar).mirrored();
        assert!(
            moves.drawn::<Rgb565, _>(&indices.with_alphas(alphas).unwrap(), kernel) == expected,
            "{moves:?}"
        );

        let (bits, pixels) = (moves.noise(4, moves.size, 1), (moves.size.0 * moves.size.1) as usize);
        let bytes: Vec<u8> =
            bits.iter().flat_map(|byte| [(byte >> 4) * 17, (byte & 15) * 17]).take(pixels).collect();
        let (moved, (width, height)) = (moves.by_hand(&bytes, 1), moves.result_size());
        let expected = moves.drawn::<Rgb565, _>(&Surface::<A8>::new(&moved, width, height).unwrap(), paint);
        let packed = PackedCoverage::new(&bits, 4, moves.size.0, moves.size.1).unwrap();
        assert!(moves.drawn::<Rgb565, _>(&packed, moves.paint(paint)) == expected, "{moves:?}");
    }
}

#[test]
fn a_prepared_sprite_and_a_solid_colour_draw_as_their_pixels_do() {
    for moves in Moves::all() {
        let mut pixels = moves.noise(1, moves.size, 4);
        pixels.chunks_mut(4).enumerate().for_each(|(at, pixel)| pixel[3] = [0, 255, pixel[3]][at / 20 % 3]);
        let sprite = Surface::<Argb8888>::new(&pixels, moves.size.0, moves.size.1).unwrap();
        let (mut storage, paint) =
            (vec![0; 16 * pixels.len()], moves.paint(Paint::new().mode(Mode::Add).opacity(99)));
        let runs = PreparedSprite::<Rgb565>::for_backend(&sprite, None, None, &mut storage)
            .unwrap()
            .with_storage(&storage);
        assert!(moves.drawn(&runs, paint) == moves.drawn::<Rgb565, _>(&sprite, paint), "{moves:?}");

        let flat = [30_u8, 200, 90, 255].repeat(pixels.len() / 4);
        let flat = Surface::<Abgr8888>::new(&flat, moves.size.0, moves.size.1).unwrap();
        let solid = SolidColour::new([30, 200, 90], moves.size.0, moves.size.1);
        let paint =
            paint.mode(Mode::ALL[moves.seed as usize / 3 % 8]).recolour([255, 0, 0], moves.seed as u8);
        assert!(
            moves.drawn::<Rgb565, _>(&solid, paint) == moves.drawn::<Rgb565, _>(&flat, paint),
            "{moves:?}"
        );
    }
}

#[test]
fn strips_make_the_whole_frame() {
    let moves = Moves { is_mirrored: false, degrees: 270, zoom: 3, size: (30, 50), at: (0, 0), seed: 0 };
    let ([frame, _], paint) = (moves.planes::<Bgr555>(1), moves.paint(Paint::new()));
    let (mut strip, mut sent) = ([0_u8; 2 * 150 * 7], Vec::new());
    for top in (0..90).step_by(7) {
        draw(&mut SurfaceMut::<Rgb565Be>::new(&mut strip, 150, 7).unwrap(), &frame, (0, -top), paint)
            .unwrap();
        sent.extend(strip);
    }
    assert!(sent.starts_with(&moves.drawn::<Rgb565Be, _>(&frame, paint)));
}

#[test]
fn a_bad_angle_or_zoom_is_refused_with_its_cause() {
    let mut pixels = [7_u16; 4];
    let mut screen = SurfaceMut::<Rgb565>::new(&mut pixels, 2, 2).unwrap();
    let source = Surface::<Rgb565>::new(&[0_u16; 2], 2, 1).unwrap();
    let mut refusal = |paint: Paint| draw(&mut screen, &source, (99, 99), paint).unwrap_err().to_string();
    assert!(refusal(Paint::new().rotate(45)).contains("not 45"));
    assert!(refusal(Paint::new().rotate(360)).contains("0, 90, 180 or 270"));
    assert!(refusal(Paint::new().zoom(0)).contains("from 1 to 16"));
    assert!(refusal(Paint::new().zoom(17)).contains("not 17"));
    let huge = SolidColour::new([0; 3], u32::MAX / 2 + 1, 1);
    let error = draw(&mut screen, &huge, (0, 0), Paint::new().zoom(2));
    assert_eq!(error, Err(Error::ZoomTooLarge { size: (1 << 31, 1), zoom: 2 }));
    let error = blend(&mut screen, &source, CopyPixels.rotate(90));
    assert_eq!(error, Err(Error::SizeMismatch { expected: (2, 2), actual: (1, 2) }));
    assert_eq!(pixels, [7; 4]);
}
