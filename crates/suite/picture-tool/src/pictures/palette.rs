//! Where the palette of `index8` comes from.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use blit_kernels::Palette;
use blit_measure::{Params, PixelFormat};
use clap::Args;
use image::{Rgba, RgbaImage};

use super::indexed::{check_indices, colour, from_rgb};
use super::{Loaded, RawShape, has_extension, read};

#[derive(Args)]
pub struct PaletteOption {
    /// The colours of index8: a .pal file of R, G, B bytes, an indexed picture, or a picture with up to 256
    /// colours, in the order in which they first appear. Without it, the input pictures' own
    #[arg(long, value_name = "FILE")]
    palette: Option<PathBuf>,
    /// The bits of each channel in a .pal file: 6 for a VGA palette, or 8 [default: 8, if any value is above 63]
    #[arg(long, value_name = "N", requires = "palette", value_parser = ["6", "8"])]
    palette_bits: Option<String>,
}

pub fn has_transparency(params: &Params) -> bool {
    params.palette.iter().any(|colour| colour >> 24 < 255)
}

/// For each pixel, the entry of the nearest colour among those of the nearest alpha.
pub fn nearest_indices(image: &RgbaImage, params: &Params) -> Result<Vec<u8>> {
    let entries: Vec<(u8, u32)> = (0..=255).zip(params.palette.iter().copied()).collect();
    let with_alpha_near = |alpha: u32| -> Result<(Vec<u8>, Palette)> {
        let distance = |&(_, colour): &(u8, u32)| (colour >> 24).abs_diff(alpha);
        let least = entries.iter().map(distance).min();
        let (indices, colours): (Vec<u8>, Vec<u32>) =
            entries.iter().copied().filter(|entry| Some(distance(entry)) == least).unzip();
        Ok((indices, Palette::new(&colours)?))
    };
    let by_alpha: Vec<(Vec<u8>, Palette)> = (0..=255).map(with_alpha_near).collect::<Result<_>>()?;
    let index = |pixel: &Rgba<u8>| {
        let (indices, palette) = &by_alpha[usize::from(pixel[3])];
        indices[usize::from(palette.nearest(colour(pixel)))]
    };
    Ok(image.pixels().map(index).collect())
}

/// Adds a picture's colours. An indexed one that comes first keeps its own order.
fn gather(picture: &Loaded, colours: &mut Vec<u32>) -> Result<()> {
    if let Some(own) = picture.indexed.as_ref().filter(|own| own.palette.starts_with(colours)) {
        colours.clone_from(&own.palette);
        return Ok(());
    }
    for colour in picture.to_image(&Params::new(0.0))?.pixels().map(colour) {
        if !colours.contains(&colour) {
            ensure!(colours.len() < 256, "there are more than 256 colours");
            colours.push(colour);
        }
    }
    Ok(())
}

fn read_pal(path: &Path, bits: Option<&str>) -> Result<Vec<u32>> {
    let bytes = std::fs::read(path)?;
    let named =
        [("JASC-PAL", "a JASC palette"), ("GIMP Palette", "a GIMP palette"), ("RIFF", "a RIFF palette")];
    let text = blit_host::files::decode_text(&bytes);
    let is_text = bytes.len() >= 12
        && text.contains('\n')
        && text.chars().all(|letter| letter.is_ascii_graphic() || letter.is_ascii_whitespace());
    let kind = named
        .iter()
        .find(|(start, _)| text.starts_with(start))
        .map(|(_, kind)| *kind)
        .or(is_text.then_some("text"));
    if let Some(kind) = kind {
        bail!("it is {kind}. Save it as bare R, G, B bytes, or give an indexed PNG or BMP");
    }
    let length = bytes.len();
    ensure!(
        (3..=768).contains(&length) && length % 3 == 0,
        "it has {length} bytes, not 3 for each of 1 to 256 colours"
    );
    let largest = bytes.iter().copied().max().unwrap_or(0);
    match (bits, largest) {
        (None, 1..=63) => bail!(
            "no value is above 63, so it may be a VGA palette. Give --palette-bits 6 if it is, or 8 if not"
        ),
        (Some("6"), 64..) => bail!("it has the value {largest}, which is too large for --palette-bits 6"),
        (Some("6"), _) => {
            Ok(from_rgb(&bytes.iter().map(|value| value << 2 | value >> 4).collect::<Vec<u8>>()))
        }
        _ => Ok(from_rgb(&bytes)),
    }
}

impl PaletteOption {
    pub fn path(&self) -> Option<&Path> {
        self.palette.as_deref()
    }

    /// Puts the palette in `params`, if an input or the wanted format is `index8`. The output's own picture comes first.
    pub fn load(&self, inputs: &[&Loaded], format: PixelFormat, params: &mut Params) -> Result<()> {
        let raw_indices = || inputs.iter().filter(|input| input.format == PixelFormat::Index8);
        let has_raw_indices = raw_indices().next().is_some();
        if format != PixelFormat::Index8 && !has_raw_indices {
            ensure!(self.palette.is_none(), "--palette is only for index8");
            return Ok(());
        }
        let mut colours = Vec::new();
        match &self.palette {
            Some(path) if has_extension(path, "pal") => {
                colours = read_pal(path, self.palette_bits.as_deref())
                    .with_context(|| format!("cannot read {}", path.display()))?
            }
            Some(_) if self.palette_bits.is_some() => bail!("--palette-bits is for a .pal file"),
            Some(path) => gather(&read(path, RawShape::default())?, &mut colours)
                .with_context(|| format!("{} is no palette", path.display()))?,
            None => {
                ensure!(!has_raw_indices, "a raw index8 file needs --palette FILE");
                let (indexed, direct): (Vec<&Loaded>, Vec<&Loaded>) =
                    inputs.iter().partition(|input| input.indexed.is_some());
                for input in indexed.into_iter().chain(direct.into_iter().rev()) {
                    gather(input, &mut colours).context("these pictures need --palette FILE")?;
                }
            }
        }
        raw_indices().try_for_each(|input| check_indices(&input.picture, &colours))?;
        params.palette = colours.into();
        Ok(())
    }
}
