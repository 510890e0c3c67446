//! Where the palette of `index8` comes from.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use blit_catalogue::{Params, PixelFormat};
use clap::Args;
use image::Rgba;

use super::{Loaded, has_extension, read_image};

#[derive(Args)]
pub struct PaletteOption {
    /// The colours of index8: a .pal file of R, G, B bytes, or a picture with up to 256 colours, in the
    /// order in which they first appear. Without it, the input pictures' own colours
    #[arg(long, value_name = "FILE")]
    palette: Option<PathBuf>,
}

pub fn colour(&Rgba([red, green, blue, _]): &Rgba<u8>) -> u32 {
    u32::from_be_bytes([0, red, green, blue])
}

fn gather(image: &image::RgbaImage, colours: &mut Vec<u32>) -> Result<()> {
    for colour in image.pixels().map(colour) {
        if !colours.contains(&colour) {
            ensure!(colours.len() < 256, "there are more than 256 colours");
            colours.push(colour);
        }
    }
    Ok(())
}

impl PaletteOption {
    /// Puts the palette in `params`, if an input or the wanted format is `index8`.
    pub fn load(&self, inputs: &[&Loaded], format: PixelFormat, params: &mut Params) -> Result<()> {
        let has_indexed_input = inputs.iter().any(|input| input.format == PixelFormat::Index8);
        if format != PixelFormat::Index8 && !has_indexed_input {
            ensure!(self.palette.is_none(), "--palette is only for index8");
            return Ok(());
        }
        let mut colours = Vec::new();
        match &self.palette {
            Some(path) if has_extension(path, "pal") => {
                let bytes = std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
                let (length, file) = (bytes.len(), path.display());
                ensure!(
                    (3..=768).contains(&length) && length % 3 == 0,
                    "{file} has {length} bytes, not 3 for each of 1 to 256 colours"
                );
                colours.extend(
                    bytes
                        .as_chunks()
                        .0
                        .iter()
                        .map(|&[red, green, blue]| colour(&Rgba([red, green, blue, 0]))),
                );
            }
            Some(path) => gather(&read_image(path)?, &mut colours)
                .with_context(|| format!("{} is no palette", path.display()))?,
            None => {
                ensure!(!has_indexed_input, "a raw index8 file needs --palette FILE");
                for input in inputs {
                    gather(&input.to_image(params)?, &mut colours)
                        .context("these pictures need --palette FILE")?;
                }
            }
        }
        Arc::make_mut(&mut params.tables).palette = colours;
        Ok(())
    }
}
