//! Seeded properties of pitches, flips, rectangles, clipping, bands and scrolling, against a model.

use blit_pixels::*;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

fn pixels_of(surface: &Surface<'_, Rgb888>) -> Vec<u32> {
    places(surface.width(), surface.height())
        .map(|(x, y)| surface.pixel(x as u32, y as u32).unwrap())
        .collect()
}

/// Random 24-bit pixels with a random pitch and row order, and where each pixel's bytes are.
#[derive(Clone, Debug, PartialEq)]
struct Model {
    bytes: Vec<u8>,
    width: u32,
    height: u32,
    pitch: usize,
    is_flipped: bool,
}

impl Model {
    fn random(random: &mut Xoshiro256PlusPlus) -> Self {
        let (width, height) = (random.random_range(1..40), random.random_range(1..9));
        let pitch = 3 * width as usize + random.random_range(0..5);
        let length = (height as usize - 1) * pitch + 3 * width as usize;
        Self {
            bytes: (0..length).map(|_| random.random()).collect(),
            width,
            height,
            pitch,
            is_flipped: random.random(),
        }
    }

    fn surface(&self) -> Surface<'_, Rgb888> {
        let surface = Surface::with_pitch(&self.bytes, self.width, self.height, self.pitch).unwrap();
        if self.is_flipped { surface.flipped() } else { surface }
    }

    fn surface_mut(&mut self) -> SurfaceMut<'_, Rgb888> {
        let surface = SurfaceMut::with_pitch(&mut self.bytes, self.width, self.height, self.pitch).unwrap();
        if self.is_flipped { surface.flipped() } else { surface }
    }

    fn offset(&self, x: i64, y: i64) -> Option<usize> {
        let is_inside = (0..self.width.into()).contains(&x) && (0..self.height.into()).contains(&y);
        let row = if self.is_flipped { i64::from(self.height) - 1 - y } else { y };
        is_inside.then(|| row as usize * self.pitch + 3 * x as usize)
    }

    fn pixel(&self, x: i64, y: i64) -> Option<u32> {
        self.offset(x, y)
            .map(|at| u32::from_le_bytes([self.bytes[at], self.bytes[at + 1], self.bytes[at + 2], 0]))
    }

    fn whole(&self) -> Rect {
        Rect::new(0, 0, self.width, self.height)
    }

    /// A copy with a rectangle of `source` pasted at a position, a pixel at a time.
    fn with_pasted(&self, source: &Self, rect: Rect, at: (i32, i32)) -> Self {
        let mut pasted = self.clone();
        for (x, y) in places(rect.width, rect.height) {
            if let Some(to) = self.offset(x + i64::from(at.0), y + i64::from(at.1)) {
                let from = source.offset(x + i64::from(rect.x), y + i64::from(rect.y)).unwrap();
                pasted.bytes[to..to + 3].copy_from_slice(&source.bytes[from..from + 3]);
            }
        }
        pasted
    }

    fn random_rect(&self, random: &mut Xoshiro256PlusPlus) -> Rect {
        let (x, y) = (random.random_range(0..=self.width), random.random_range(0..=self.height));
        Rect::new(x, y, random.random_range(0..=self.width - x), random.random_range(0..=self.height - y))
    }
}

fn places(width: u32, height: u32) -> impl Iterator<Item = (i64, i64)> {
    (0..height.into()).flat_map(move |y| (0..width.into()).map(move |x| (x, y)))
}

fn position(random: &mut Xoshiro256PlusPlus) -> (i32, i32) {
    let mut along = |reach: i32| match random.random_range(0..20) {
        0 => i32::MIN,
        1 => i32::MAX,
        _ => random.random_range(-reach..=reach),
    };
    (along(40), along(8))
}

fn for_each_seed(property: impl Fn(Model, &mut Xoshiro256PlusPlus)) {
    for seed in 0..2000 {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        property(Model::random(&mut random), &mut random);
    }
}

#[test]
fn clipping_keeps_exactly_the_visible_pixels() {
    for_each_seed(|mut screen, random| {
        let (sprite, at) = (Model::random(random), position(random));
        let expected = screen.with_pasted(&sprite, sprite.whole(), at);
        let (clip, mut surface) =
            (Clip::new(sprite.surface().size(), at, screen.surface().size()), screen.surface_mut());
        let mut visible = surface.sub(clip.dst).unwrap();
        for (y, row) in (0..).zip(sprite.surface().sub(clip.src).unwrap().rows()) {
            visible.row_mut(y).unwrap().copy_from_slice(row);
        }
        assert_eq!(screen, expected, "at {at:?}");
    });
}

#[test]
fn a_rectangle_shows_its_own_pixels() {
    for_each_seed(|mut model, random| {
        let rect = model.random_rect(random);
        let moved = places(rect.width, rect.height)
            .map(|(x, y)| model.pixel(x + i64::from(rect.x), y + i64::from(rect.y)));
        let expected: Vec<u32> = moved.flatten().collect();
        assert_eq!(pixels_of(&model.surface().sub(rect).unwrap()), expected);
        assert_eq!(pixels_of(&model.surface_mut().sub(rect).unwrap().as_surface()), expected);
        assert_eq!(model.surface_mut().sub(rect).unwrap().height(), rect.height);
    });
}

#[test]
fn nothing_reaches_outside() {
    for_each_seed(|mut model, random| {
        let (before, (width, height), rect) =
            (model.clone(), model.surface().size(), model.random_rect(random));
        let too_wide = Rect { width: width - rect.x + 1, ..rect };
        for outside in
            [too_wide, Rect { height: height - rect.y + 1, ..rect }, Rect { x: u32::MAX, width: 2, ..rect }]
        {
            let error = Some(Error::OutOfBounds { rect: outside, size: (width, height) });
            assert_eq!(model.surface().sub(outside).err(), error);
            assert_eq!(model.surface_mut().copy_within(outside, (0, 0)).err(), error);
        }
        assert_eq!((model.surface().pixel(width, 0), model.surface().row(height)), (None, None));
        assert_eq!(model.surface_mut().row_mut(height), None);
        model.surface_mut().set_pixel(0, height, 1);
        assert_eq!(model, before);
    });
}

#[test]
fn rows_come_from_the_top() {
    for_each_seed(|mut model, _| {
        let rows = (0..model.height)
            .map(|y| model.bytes[model.offset(0, y.into()).unwrap()..][..3 * model.width as usize].to_vec());
        let expected: Vec<Vec<u8>> = rows.collect();
        assert_eq!(model.surface().rows().collect::<Vec<_>>(), expected);
        assert_eq!(model.surface().flipped().flipped().row(0).unwrap(), expected[0]);
        assert_eq!(model.surface_mut().flipped().flipped().row_mut(0).unwrap(), expected[0]);
    });
}

#[test]
fn scrolling_and_copying_read_the_old_pixels() {
    for_each_seed(|mut model, random| {
        let (rect, at) = (model.random_rect(random), position(random));
        let expected = model.with_pasted(&model, rect, at);
        model.surface_mut().copy_within(rect, at).unwrap();
        assert_eq!(model, expected, "{rect:?} to {at:?}");
        let expected = model.with_pasted(&model, model.whole(), at);
        model.surface_mut().scroll(at.0, at.1);
        assert_eq!(model, expected, "by {at:?}");
    });
}

#[test]
fn bands_cover_the_surface_once_and_keep_its_origin() {
    for_each_seed(|mut model, random| {
        let (rect, count, mut expected) =
            (model.random_rect(random), random.random_range(0..10_u32), model.clone());
        let value = |x: u32, y: u32| 0x10_0000 + 0x100 * x + y;
        for (x, y) in places(rect.width, rect.height).map(|(x, y)| (rect.x + x as u32, rect.y + y as u32)) {
            let at = expected.offset(x.into(), y.into()).unwrap();
            expected.bytes[at..at + 3].copy_from_slice(&value(x, y).to_le_bytes()[..3]);
        }
        let mut surface = model.surface_mut();
        let (mut part, mut next_row) = (surface.sub(rect).unwrap(), 0);
        let tallest = rect.height.div_ceil(count.max(1));
        for (place, mut band) in part.bands(count) {
            assert_eq!(place, Rect::new(0, next_row, rect.width, tallest.min(rect.height - next_row)));
            assert_eq!(
                (band.width(), band.size().1, band.as_any_mut().raw_parts().3),
                (rect.width, place.height, (rect.x, rect.y + next_row))
            );
            for (x, y) in places(place.width, place.height).map(|(x, y)| (x as u32, y as u32)) {
                band.set_pixel(x, y, value(rect.x + x, rect.y + next_row + y));
            }
            next_row += place.height;
        }
        assert_eq!((next_row, &model), (rect.height, &expected));
    });
}

#[test]
fn the_raw_parts_span_the_rows_and_no_more() {
    for_each_seed(|mut model, _| {
        let (mut bytes, pitch, is_flipped) = (model.bytes.clone(), model.pitch, model.is_flipped);
        assert_eq!(
            blit_pixels::AnySurface::from(model.surface()).raw_parts(),
            (&bytes[..], pitch, is_flipped)
        );
        let (width, height) = model.surface().size();
        let whole = model.whole();
        assert_eq!(
            model.surface_mut().sub(whole).unwrap().as_any_mut().raw_parts(),
            (&mut bytes[..], pitch, is_flipped, (0, 0))
        );
        let needed = bytes.len();
        let short = Surface::<Rgb888>::with_pitch(&bytes[1..], width, height, pitch).err();
        assert_eq!(short, Some(Error::BufferTooShort { needed, actual: needed - 1 }));
        let narrow = Surface::<Rgb888>::with_pitch(&bytes, width, height, 3 * width as usize - 1).err();
        assert!(matches!(narrow, Some(Error::PitchTooSmall { .. })));
    });
}

#[test]
fn empty_and_repeating_surfaces_need_no_more_memory() {
    for (width, height) in [(0, 9), (9, 0)] {
        assert_eq!(
            Surface::<Rgb888>::with_pitch::<u8>(&[], width, height, 40).unwrap().size(),
            (width, height)
        );
    }
    assert_eq!(pixels_of(&Surface::repeating(&[1, 0, 0, 2, 0, 0], 2, 2).unwrap()), [1, 2, 1, 2]);
}

#[test]
fn surfaces_describe_themselves() {
    let mut pixels = [0_u32; 6];
    assert_eq!(
        format!("{:?}", SurfaceMut::<Xrgb8888>::new(&mut pixels, 3, 2).unwrap()),
        "xrgb8888 surface of 3x2"
    );
}

#[test]
fn a_surface_with_its_format_as_a_value_has_the_typed_ones_pixels() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    for _ in 0..50 {
        let Model { mut bytes, width, height, pitch, .. } = Model::random(&mut random);
        let rect = Rect::new(width / 2, height / 2, width - width / 2, height - height / 2);
        let typed = Surface::<Rgb888>::with_pitch(&bytes, width, height, pitch).unwrap();
        let expected = pixels_of(&typed.flipped().sub(rect).unwrap());

        let whole = AnySurface::with_pitch(PixelFormat::Rgb888, &bytes, width, height, pitch).unwrap();
        assert_eq!((whole.format(), whole.size()), (PixelFormat::Rgb888, (width, height)));
        assert_eq!(pixels_of(&whole.flipped().sub(rect).unwrap().typed().unwrap()), expected);
        assert!(whole.typed::<Bgr888>().is_err());

        let whole = AnySurfaceMut::with_pitch(PixelFormat::Rgb888, &mut bytes, width, height, pitch).unwrap();
        assert_eq!((whole.format(), whole.size()), (PixelFormat::Rgb888, (width, height)));
        assert_eq!(pixels_of(&whole.flipped().sub(rect).unwrap().typed().unwrap().as_surface()), expected);
    }
}
