//! The colour key that a user gives for a file.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use blit_measure::reference::Fields;
use blit_measure::{Params, Picture, PixelFormat};

use super::colour::{Colour, convert_pixel};
use super::{Loaded, indexed};
use blit_report::messages;

/// A key in hex is a pixel as the file stores it, and decoding has changed those.
pub fn check_is_unambiguous(key: Colour, input: &Loaded, path: &Path) -> Result<()> {
    ensure!(
        !(matches!(key, Colour::Pixel(_)) && input.is_widened),
        "{} does not store 8 bits for each colour, so a key in hex is ambiguous. Give it as #RRGGBB",
        path.display()
    );
    Ok(())
}

/// A key, with the file that it is for.
pub struct Key<'a> {
    pub colour: Colour,
    /// The format whose pixel a key in hex is.
    pub format: PixelFormat,
    pub path: &'a Path,
}

impl Key<'_> {
    /// The input in `format`, and a pixel value that just the pixels meant by the key have there.
    pub fn keyed_picture(
        &self,
        input: Loaded,
        format: PixelFormat,
        params: &Params,
    ) -> Result<(Picture, u32)> {
        let (meant, fields) = (self.meant(&input, params)?, Fields::of(format));
        let wanted = match self.colour {
            Colour::Pixel(_) => {
                convert_pixel(self.colour.pixel(self.format, params)?, self.format, format, params)?
            }
            rgb => rgb.pixel(format, params)?,
        };
        let mut picture = input.into_format(format, params)?;
        let (values, colour_bits) = (values(&picture, format), colour_bits(format));
        let drawn = values.iter().zip(&meant).filter(|(_, is_key)| !**is_key);
        let taken: HashSet<u32> = drawn.map(|(value, _)| value & colour_bits).collect();
        let free =
            [wanted & colour_bits].into_iter().chain(0..=colour_bits).find(|value| !taken.contains(value));
        let free = free.with_context(|| {
            format!("{} uses every value of {format}, so none is left for a key", self.path.display())
        })?;
        for ((bytes, value), _) in
            picture.bytes.chunks_exact_mut(fields.bytes).zip(values).zip(meant).filter(|(_, is_key)| *is_key)
        {
            fields.write(value & !colour_bits | free, bytes);
        }
        Ok((picture, free))
    }

    /// The input in a 32-bit `format` with straight alpha, with the pixels that the key means made clear. The
    /// others keep their alpha.
    pub fn made_clear(&self, input: Loaded, format: PixelFormat, params: &Params) -> Result<Picture> {
        let meant = self.meant(&input, params)?;
        let mut picture = input.into_format(format, params)?;
        let pixels = picture.bytes.as_chunks_mut::<4>().0.iter_mut().zip(meant);
        pixels.filter(|(_, is_key)| *is_key).for_each(|(pixel, _)| pixel[3] = 0);
        Ok(picture)
    }

    /// Which pixels the user means, judged before any narrowing or palette could merge colours.
    fn meant(&self, input: &Loaded, params: &Params) -> Result<Vec<bool>> {
        let is_narrow = input.format.bytes() == 2;
        let meant: Vec<bool> = match (self.colour, &input.indexed) {
            (Colour::Pixel(index), Some(own)) if self.format == PixelFormat::Index8 => {
                own.indices.bytes.iter().map(|&own| u32::from(own) == index).collect()
            }
            (Colour::Pixel(_), _) => self.by_value(input, params)?,
            (Colour::Rgb(rgb), _) if is_narrow => self.by_narrowed_colour(rgb, input)?,
            (Colour::Rgb(rgb), _) => self.by_colour(rgb, input, params)?,
        };
        if !meant.contains(&true) {
            messages::warn(format_args!("no pixel of {} is the key, {}", self.path.display(), self.colour));
        }
        Ok(meant)
    }

    fn by_value(&self, input: &Loaded, params: &Params) -> Result<Vec<bool>> {
        let (format, file) = (self.format, self.path.display());
        let key = self.colour.pixel(format, params)?;
        let values = values(&input.clone().into_format(format, params)?, format);
        let meant = matching(&values, key, format);
        let colours = colours(input, params)?.into_iter().zip(&meant);
        let merged: HashSet<u32> = colours.filter(|(_, is_key)| **is_key).map(|(colour, _)| colour).collect();
        ensure!(
            merged.len() <= 1 || input.format == format,
            "{} colours of {file} would become the key, {key:#X} in {format}. Give --key as #RRGGBB, which takes only one",
            merged.len()
        );
        let (is_big_endian, swapped) =
            (format.masks() != format.value_masks(), (key as u16).swap_bytes().into());
        ensure!(
            !is_big_endian || meant.contains(&true) || !matching(&values, swapped, format).contains(&true),
            "no pixel of {file} is {key:#06X}, but some are {swapped:#06X}. A key is a pixel's value, in any byte order, so give --key {swapped:#06X}"
        );
        Ok(meant)
    }

    /// Some programs narrow a colour by rounding, and others by dropping its low bits.
    fn by_narrowed_colour(&self, rgb: u32, input: &Loaded) -> Result<Vec<bool>> {
        let (format, values) = (input.format, values(&input.picture, input.format));
        let nearest = format.hex(rgb) & colour_bits(format);
        let truncated =
            Fields::of(format).compose(|index, field| (rgb >> (16 - 8 * index) & 0xFF) >> (8 - field.bits));
        ensure!(
            nearest == truncated || !matching(&values, truncated, format).contains(&true),
            "in {format}, {} is {nearest:#06X} when rounded and {truncated:#06X} when truncated, and {} has the latter. Give --key as one of those two",
            self.colour,
            self.path.display()
        );
        Ok(matching(&values, nearest, format))
    }

    /// A picture that was once 16-bit has its key in one of several widened forms, which share their top five bits.
    fn by_colour(&self, rgb: u32, input: &Loaded, params: &Params) -> Result<Vec<bool>> {
        const TOP_BITS: u32 = 0xF8_F8F8;
        let colours = colours(input, params)?;
        if input.is_widened
            && input.indexed.is_none()
            && !colours.contains(&rgb)
            && let Some(near) = colours.iter().find(|&&colour| (colour ^ rgb) & TOP_BITS == 0)
        {
            bail!(
                "no pixel of {} is {}, but some are #{near:06X} once widened to 8 bits. Give that as --key",
                self.path.display(),
                self.colour
            );
        }
        Ok(colours.into_iter().map(|colour| colour == rgb).collect())
    }
}

fn colour_bits(format: PixelFormat) -> u32 {
    Fields::of(format).compose(|_, field| field.max)
}

fn values(picture: &Picture, format: PixelFormat) -> Vec<u32> {
    let fields = Fields::of(format);
    picture.bytes.chunks_exact(fields.bytes).map(|bytes| fields.read(bytes)).collect()
}

fn matching(values: &[u32], key: u32, format: PixelFormat) -> Vec<bool> {
    let colour_bits = colour_bits(format);
    values.iter().map(|value| (value ^ key) & colour_bits == 0).collect()
}

/// As `0xRRGGBB`.
fn colours(input: &Loaded, params: &Params) -> Result<Vec<u32>> {
    Ok(input.to_image(params)?.pixels().map(|pixel| indexed::colour(pixel) & 0xFF_FFFF).collect())
}
