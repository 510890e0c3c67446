//! The values and sizes for which people write short cuts. A check crosses them, whatever its seed.

use crate::picture::tamed;
use crate::prelude::*;
use crate::reference::Fields;
use crate::{Job, Params, PixelFormat};

/// With odd widths, so that each has a pixel left over for any size of vector.
pub const ODD_SIZES: &[(u32, u32)] = &[(1, 1), (3, 2), (7, 3), (17, 2), (67, 3)];

/// The usual sizes of tiles and letters, and odd ones between them.
pub const SPRITES: &[(u32, u32)] = &[(4, 4), (8, 8), (16, 2), (16, 16), (19, 3), (19, 7), (32, 5), (32, 32)];
pub const LARGER_SPRITES: &[(u32, u32)] =
    &[(1, 1), (2, 2), (8, 16), (12, 16), (24, 24), (48, 48), (64, 64), (67, 61), (128, 128), (256, 256)];

/// Two usual frames, and one of over 2^18 pixels whose sides are prime, so that no bands or blocks divide them.
pub const FRAMES: &[(u32, u32)] = &[(320, 240), (640, 480), (643, 487)];
/// Its sides are prime, and it has over 2^22 pixels.
pub const HUGE_FRAME: (u32, u32) = (2579, 1627);

pub const SMALL_DISPLAYS: &[(u32, u32)] = &[
    (128, 64),
    (128, 128),
    (160, 128),
    (160, 144),
    (240, 135),
    (240, 160),
    (240, 240),
    (240, 320),
    (256, 224),
    (320, 200),
    (320, 240),
    (320, 480),
    (480, 272),
    (480, 320),
    (480, 480),
    (640, 480),
    (800, 480),
];

pub const LARGE_DISPLAYS: &[(u32, u32)] = &[
    (720, 576),
    (800, 600),
    (1024, 600),
    (1024, 768),
    (1280, 720),
    (1280, 800),
    (1366, 768),
    (1440, 900),
    (1600, 900),
    (1920, 1080),
    (2560, 1440),
    (3840, 2160),
];

/// The ends of the amount's range and their neighbours, and its half and quarters, rounded both ways.
pub fn amounts(job: &Job) -> Vec<f32> {
    let amount = job.kernel.amount;
    let quarters = (0..=4).map(|quarter| quarter * amount.max);
    let levels = quarters.flat_map(|fourfold| [fourfold / 4, fourfold.div_ceil(4)]);
    let mut levels: Vec<u32> =
        levels.chain([amount.min + 1, amount.max.saturating_sub(1), amount.timed]).collect();
    let checked = job.kernel.checked_levels();
    levels.retain(|level| checked.contains(level));
    levels.sort_unstable();
    levels.dedup();
    let fractions = [0.25, 0.5, 0.75].into_iter().filter(|_| amount.is_fraction);
    levels.into_iter().map(|level| amount.at(level)).chain(fractions).collect()
}

/// Black, white and magenta, with the alpha or the spare bits clear and set.
pub fn pixels(format: PixelFormat, is_tame: bool) -> [u32; 6] {
    let fields = Fields::of(format);
    let colour = |lit: [u32; 3]| fields.compose(|channel, field| lit[channel] * field.max);
    let [black, white, magenta] = [[0, 0, 0], [1, 1, 1], [1, 0, 1]].map(colour);
    let top = fields.top.put(fields.top.max);
    [black, white, magenta, black | top, white | top, magenta | top]
        .map(|pixel| if is_tame { tamed(&fields, pixel) } else { pixel })
}

/// The job's parameters with each of [`pixels`] as its key and its colour, if it takes either.
pub fn keys_and_colours(job: &Job, is_tame: bool) -> Vec<Params> {
    let (keys, colours) = (pixels(job.source.unwrap_or(job.format), is_tame), pixels(job.format, is_tame));
    let used = |(key, colour): (u32, u32)| {
        (if job.uses_key() { key } else { 0 }, if job.kernel.uses_colour { colour } else { 0 })
    };
    let mut pairs: Vec<(u32, u32)> = keys.into_iter().zip(colours).map(used).collect();
    pairs.sort_unstable();
    pairs.dedup();
    pairs.into_iter().map(|(key, colour)| Params { key, colour, ..job.timed_params() }).collect()
}
