//! Uses a kernel of each family, for CI to build on targets with no std.
#![no_std]

use blit_kernels::*;

/// Draws on a panel's frame.
pub fn draw_all(
    frame: &mut SurfaceMut<'_, Rgb565Be>,
    other: &Surface<'_, Rgb565Be>,
    sprite: &Surface<'_, Argb8888>,
    storage: &mut [u8],
) -> Result<(), Error> {
    blend(frame, other, Lerp::new(102).keyed(0))?;
    blend(frame, other, Average.on(Backend::Portable))?;
    blend(frame, other, Shift16::new(5))?;
    blend(frame, other, Lookup::new(12))?;
    blend(frame, other, Packed::new(13).mirrored())?;
    fade(frame, Modulate::new(0xFD20))?;
    blend(frame, other, Float::new(0.4))?;
    draw(frame, sprite, (-3, 4), Over::new(255))?;
    draw(frame, sprite, (-3, 4), Paint::new().mode(Mode::Add).opacity(128))?;
    draw(frame, sprite, (-3, 4), Convert::dithered())?;
    draw(frame, &PreparedSprite::from_alpha(sprite, storage)?, (1, 2), Paint::new().rotate(90).zoom(2))?;
    Transition::fade_to_black::<Dim>(*other).draw_frame(frame, 3)
}

/// The manual's snippets, as tests. They live here because a packaged library cannot reach them.
#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
#[doc = include_str!("../../../docs/library.md")]
#[doc = include_str!("../../../docs/drawing.md")]
struct Manual;
