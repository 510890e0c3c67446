//! The colour key that a user gives for a file.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use blit_measure::reference::Fields;
use blit_measure::{Params, Picture, PixelFormat};

use super::colour::Colour;
use super::{Loaded, indexed};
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

/// Which pixels of a file the user means by a key, judged before any narrowing or palette could merge colours.
/// `None` for a key that names a pixel of `format`, and so can be judged only there.
fn meant(key: Colour, input: &Loaded, format: PixelFormat, params: &Params) -> Result<Option<Vec<bool>>> {
    Ok(match (key, &input.indexed) {
        (Colour::Pixel(index), Some(own)) if format == PixelFormat::Index8 => {
            Some(own.indices.bytes.iter().map(|&own| u32::from(own) == index).collect())
        }
        (Colour::Rgb(rgb), _) if input.format != format || format == PixelFormat::Index8 => {
            Some(input.to_image(params)?.pixels().map(|pixel| indexed::colour(pixel) == rgb).collect())
        }
        _ => None,
    })
}

/// The input in `format`, and a pixel value that just the pixels meant by `key` have there.
pub fn keyed_picture(
    key: Colour,
    input: Loaded,
    format: PixelFormat,
    params: &Params,
    path: &Path,
) -> Result<(Picture, u32)> {
    let (wanted, fields) = (key.pixel(format, params)?, Fields::of(format));
    let (meant, colours) = (meant(key, &input, format, params)?, input.to_image(params)?);
    let mut picture = input.into_format(format, params)?;
    let colour_bits = if format == PixelFormat::Index8 { 0xFF } else { fields.compose(|_, field| field.max) };
    let values: Vec<u32> = picture.bytes.chunks_exact(fields.bytes).map(|bytes| fields.read(bytes)).collect();
    let Some(meant) = meant else {
        warn_if_unused(wanted, &picture, format, path);
        let keyed =
            values.iter().zip(colours.pixels()).filter(|(value, _)| (**value ^ wanted) & colour_bits == 0);
        let merged: HashSet<u32> = keyed.map(|(_, pixel)| indexed::colour(pixel)).collect();
        if merged.len() > 1 {
            let (count, file) = (merged.len(), path.display());
            output::warn(format_args!(
                "{count} colours of {file} become the key, {wanted:#X} in {format}. A key as #RRGGBB takes only one"
            ));
        }
        return Ok((picture, wanted));
    };
    if !meant.contains(&true) {
        output::warn(format_args!("no pixel of {} is the key, {key}", path.display()));
    }
    let drawn = values.iter().zip(&meant).filter(|(_, is_key)| !**is_key);
    let taken: HashSet<u32> = drawn.map(|(value, _)| value & colour_bits).collect();
    let free = [wanted & colour_bits].into_iter().chain(0..=colour_bits).find(|value| !taken.contains(value));
    let free = free.with_context(|| {
        format!("{} uses every value of {format}, so none is left for a key", path.display())
    })?;
    for ((bytes, value), _) in
        picture.bytes.chunks_exact_mut(fields.bytes).zip(values).zip(meant).filter(|(_, is_key)| *is_key)
    {
        fields.write(value & !colour_bits | free, bytes);
    }
    Ok((picture, free))
}

pub fn warn_if_unused(key: u32, picture: &Picture, format: PixelFormat, path: &Path) {
    let fields = Fields::of(format);
    if !picture.bytes.chunks_exact(fields.bytes).any(|bytes| fields.same_colour(fields.read(bytes), key)) {
        output::warn(format_args!("no pixel of {} is the key, {key:#X} in {format}", path.display()));
    }
}
