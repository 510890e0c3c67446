use std::io::Cursor;
use std::path::Path;

use anyhow::{Context, Result, bail};
use blit_catalogue::{Params, PixelFormat};
use blit_harness::files;
use blit_kernels::{Surface, alpha_bitmap};
use image::{DynamicImage, ImageFormat};

use super::{Loaded, has_extension};

/// Writes the kind of file that the extension names, whole or not at all.
pub fn write(path: &Path, frame: Loaded, params: &Params) -> Result<()> {
    files::write(
        path,
        &encode(path, frame, params).with_context(|| format!("cannot write {}", path.display()))?,
    )
}

fn encode(path: &Path, frame: Loaded, params: &Params) -> Result<Vec<u8>> {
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
    let Ok(kind @ (ImageFormat::Png | ImageFormat::Bmp | ImageFormat::Jpeg)) = ImageFormat::from_path(path)
    else {
        bail!("its extension must be .png, .bmp, .jpg, .raw or .abm");
    };
    let (image, mut file) = (DynamicImage::from(frame.to_image(params)?), Cursor::new(Vec::new()));
    let keeps_alpha =
        frame.format.has_alpha() && frame.format != PixelFormat::A8 && kind != ImageFormat::Jpeg;
    if keeps_alpha { image } else { image.into_rgb8().into() }.write_to(&mut file, kind)?;
    Ok(file.into_inner())
}
