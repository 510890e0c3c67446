//! The colour key that a user gives for a file.

use std::path::Path;

use anyhow::{Result, ensure};
use blit_measure::reference::Fields;
use blit_measure::{Picture, PixelFormat};

use super::Loaded;
use super::colour::Colour;
use crate::output;

/// A key in hex is a pixel as the file stores it, and decoding has changed those.
pub fn check_is_unambiguous(key: Colour, input: &Loaded, path: &Path) -> Result<()> {
    ensure!(
        !(matches!(key, Colour::Pixel(_)) && input.is_widened),
        "{} does not store 8 bits for each colour, so a key in hex is ambiguous. Give it as #RRGGBB",
        path.display()
    );
    Ok(())
}

pub fn warn_if_unused(key: u32, picture: &Picture, format: PixelFormat, path: &Path) {
    let fields = Fields::of(format);
    if !picture.bytes.chunks_exact(fields.bytes).any(|bytes| fields.same_colour(fields.read(bytes), key)) {
        output::warn(format_args!("no pixel of {} is the key, {key:#X} in {format}", path.display()));
    }
}
