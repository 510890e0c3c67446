use std::io::Cursor;
use std::path::Path;

use anyhow::{Context, Result, bail};
use blit_harness::files::{Kind, Output};
use blit_kernels::{Surface, alpha_bitmap};
use blit_measure::{Params, PixelFormat};
use image::{DynamicImage, ImageFormat};

use super::{Loaded, has_extension, indexed};
use crate::output;

fn picture_kind(path: &Path) -> Result<ImageFormat> {
    match ImageFormat::from_path(path) {
        Ok(kind @ (ImageFormat::Png | ImageFormat::Bmp | ImageFormat::Jpeg)) => Ok(kind),
        _ => bail!("its extension must be .png, .bmp, .jpg, .raw or .abm"),
    }
}

/// Refuses a bad path before the work starts.
pub fn check_output(path: &Path, inputs: &[&Path]) -> Result<Output> {
    let output = Output::new(path, Kind::Picture, inputs)?;
    if !has_extension(path, "raw") && !has_extension(path, "abm") {
        picture_kind(path).with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(output)
}

/// Writes the kind of file that the extension names, whole or not at all.
pub fn write(out: &Output, frame: Loaded, params: &Params) -> Result<()> {
    out.write(
        &encode(out.path(), frame, params)
            .with_context(|| format!("cannot write {}", out.path().display()))?,
    )
}

fn encode(path: &Path, frame: Loaded, params: &Params) -> Result<Vec<u8>> {
    if frame.format == PixelFormat::Index8 {
        let file = picture_kind(path)
            .ok()
            .map(|kind| indexed::encode(&frame.picture, &params.palette, kind))
            .transpose()?;
        match file.flatten() {
            Some(file) => return Ok(file),
            None => {
                output::warn(format_args!("{} cannot hold the palette. A PNG or a BMP would", path.display()))
            }
        }
    }
    if has_extension(path, "raw") {
        return Ok(frame.picture.bytes);
    }
    if has_extension(path, "abm") {
        let picture = frame.into_format(PixelFormat::Argb8888, params)?;
        let (width, height) = picture.size();
        let mut file = vec![0; alpha_bitmap::file_bytes((width, height))?];
        alpha_bitmap::write(&Surface::new(&picture.bytes, width, height)?, &mut file)?;
        return Ok(file);
    }
    let kind = picture_kind(path)?;
    if kind == ImageFormat::Jpeg && frame.has_transparency() {
        output::warn(format_args!(
            "{} cannot hold alpha, so it is dropped and hidden colours show",
            path.display()
        ));
    }
    let (image, mut file) = (DynamicImage::from(frame.to_image(params)?), Cursor::new(Vec::new()));
    let keeps_alpha =
        frame.format.has_alpha() && frame.format != PixelFormat::A8 && kind != ImageFormat::Jpeg;
    if keeps_alpha { image } else { image.into_rgb8().into() }.write_to(&mut file, kind)?;
    Ok(file.into_inner())
}
