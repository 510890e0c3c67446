use std::path::Path;

use anyhow::{Context, Result, bail};
use blit_host::files::{Kind, Output};
use blit_kernels::{Surface, alpha_bitmap};
use blit_measure::{Params, PixelFormat};
use image::codecs::{bmp::BmpEncoder, jpeg::JpegEncoder, png::PngEncoder};
use image::{DynamicImage, ImageEncoder, ImageFormat};

use super::loss::Losses;
use super::{Loaded, has_extension, indexed, palette};

const JPEG_QUALITY: u8 = 95;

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
pub fn write(out: &Output, frame: Loaded, params: &Params, losses: Losses) -> Result<()> {
    let file = encode(out.path(), frame, params, losses);
    out.write(&file.with_context(|| format!("cannot write {}", out.path().display()))?)
}

fn encode(path: &Path, frame: Loaded, params: &Params, losses: Losses) -> Result<Vec<u8>> {
    if frame.format == PixelFormat::Index8 {
        let kind = picture_kind(path).ok();
        if palette::has_transparency(params) && matches!(kind, Some(ImageFormat::Bmp | ImageFormat::Jpeg)) {
            losses.allow_dropping_alpha(
                "the palette has transparency, which a PNG can hold and this file cannot",
            )?;
        }
        if let Some(file) = kind
            .map(|kind| indexed::encode(&frame.picture, &params.palette, frame.profile.as_deref(), kind))
            .transpose()?
            .flatten()
        {
            return Ok(file);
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
        losses.allow_dropping_alpha("the picture has transparency, which a JPEG cannot hold")?;
    }
    let (image, mut file) = (DynamicImage::from(frame.to_image(params)?), Vec::new());
    let keeps_alpha =
        frame.format.has_alpha() && frame.format != PixelFormat::A8 && kind != ImageFormat::Jpeg;
    let image = if keeps_alpha { image } else { image.into_rgb8().into() };
    match kind {
        ImageFormat::Png => {
            image.write_with_encoder(with_profile(PngEncoder::new(&mut file), frame.profile)?)
        }
        ImageFormat::Jpeg => image.write_with_encoder(with_profile(
            JpegEncoder::new_with_quality(&mut file, JPEG_QUALITY),
            frame.profile,
        )?),
        _ => image.write_with_encoder(BmpEncoder::new(&mut file)),
    }?;
    Ok(file)
}

fn with_profile<E: ImageEncoder>(mut encoder: E, profile: Option<Vec<u8>>) -> Result<E> {
    profile.map(|profile| encoder.set_icc_profile(profile)).transpose()?;
    Ok(encoder)
}
