//! Shapes and letters for the built-in traces.

use blit_measure::trace::Image;
use blit_measure::{Params, PixelFormat};

pub(super) const fn rgb(colour: u32) -> u32 {
    PixelFormat::Rgb565.hex(colour)
}

/// From 0 to 255, and the same for a place every time.
pub(super) fn grain(x: u32, y: u32) -> u32 {
    Params::scattered((x * 977 + y * 7919) as usize) >> 24
}

/// How much of a pixel a shape covers, given how far the pixel's centre lies inside it.
pub(super) fn coverage(inside: f32) -> u32 {
    ((inside + 0.5).clamp(0.0, 1.0) * 255.0) as u32
}

pub(super) fn length(x: f32, y: f32) -> f32 {
    libm::sqrtf(x * x + y * y)
}

/// How far a pixel's centre lies inside a rectangle with round corners.
pub(super) fn inside_rounded((x, y): (u32, u32), (width, height): (u32, u32), radius: f32) -> f32 {
    let past_corner =
        |at: u32, side: u32| (at as f32 + 0.5 - side as f32 / 2.0).abs() - side as f32 / 2.0 + radius;
    let (across, down) = (past_corner(x, width), past_corner(y, height));
    radius - length(across.max(0.0), down.max(0.0)) - across.max(down).min(0.0)
}

/// How far a pixel's centre is from the middle of an ellipse that fills `size`: 1 at its edge.
pub(super) fn radius_at((x, y): (u32, u32), (width, height): (u32, u32)) -> f32 {
    length((2 * x + 1) as f32 / width as f32 - 1.0, (2 * y + 1) as f32 / height as f32 - 1.0)
}

/// A to Z and 0 to 9, as five rows of three dots, one octal digit to a row.
const DOTS: [u16; 36] = [
    0o25755, 0o65656, 0o34443, 0o65556, 0o74647, 0o74644, 0o34553, 0o55755, 0o72227, 0o11152, 0o55655,
    0o44447, 0o57755, 0o65555, 0o25552, 0o65644, 0o25563, 0o65655, 0o34216, 0o72222, 0o55557, 0o55552,
    0o55775, 0o55255, 0o55222, 0o71247, 0o75557, 0o26227, 0o61247, 0o61216, 0o55711, 0o74616, 0o34757,
    0o71222, 0o75757, 0o75716,
];

/// A letter or a digit as coverage. Its dots do not fall on whole pixels, so its edges are soft.
pub(super) fn glyph(letter: char, (width, height): (u32, u32)) -> Option<Image> {
    let dots = DOTS[(letter.to_digit(36)? as usize + 26) % 36];
    let is_lit = |x: u32, y: u32| dots >> (14 - 3 * (y * 5 / (4 * height)) - x * 3 / (4 * width)) & 1 == 1;
    Some(Image::from_fn(PixelFormat::A8, (width, height), |x, y| {
        (0..16).filter(|sample| is_lit(4 * x + sample % 4, 4 * y + sample / 4)).count() as u32 * 255 / 16
    }))
}

pub(super) const KEY: u32 = rgb(0xFF00FF);

/// `colour`, darkened by up to a quarter.
pub(super) fn shaded(colour: u32, darkness: u32) -> u32 {
    u32::from_le_bytes(
        colour.to_le_bytes().map(|channel| (u32::from(channel) * (1020 - darkness) / 1020) as u8),
    )
}
