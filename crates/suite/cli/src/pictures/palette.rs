//! Where the palette of `index8` comes from.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use blit_measure::{Params, PixelFormat};
use clap::Args;

use super::indexed::{check_indices, colour, from_rgb};
use super::{Loaded, RawShape, has_extension, read};
use crate::output;

#[derive(Args)]
pub struct PaletteOption {
    /// The colours of index8: a .pal file of R, G, B bytes, an indexed picture, or a picture with up to 256
    /// colours, in the order in which they first appear. Without it, the input pictures' own
    #[arg(long, value_name = "FILE")]
    palette: Option<PathBuf>,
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

fn read_pal(path: &Path) -> Result<Vec<u32>> {
    let bytes = std::fs::read(path)?;
    let named =
        [("JASC-PAL", "a JASC palette"), ("GIMP Palette", "a GIMP palette"), ("RIFF", "a RIFF palette")];
    let text = encoding_rs::UTF_8.decode(&bytes).0;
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
    if length == 768 && bytes.iter().max() == Some(&63) {
        output::warn(format_args!(
            "{} looks like a 6-bit VGA palette, and is read as 8 bits",
            path.display()
        ));
    }
    Ok(from_rgb(&bytes))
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
                colours = read_pal(path).with_context(|| format!("cannot read {}", path.display()))?
            }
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
