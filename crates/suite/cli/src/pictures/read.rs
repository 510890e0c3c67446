use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use blit_catalogue::{Layout, Params, PixelFormat};
use blit_harness::picture::Picture;
use blit_kernels::alpha_bitmap;
use image::{DynamicImage, ImageDecoder, ImageReader, RgbaImage};

use super::{Loaded, has_extension};
use crate::values::{Size, check_size};

/// What the command line says of a `.raw` file, which says nothing of itself.
#[derive(Clone, Copy, Default)]
pub struct RawShape {
    pub size: Option<Size>,
    pub format: Option<PixelFormat>,
    pub format_option: &'static str,
}

pub fn read(path: &Path, raw: RawShape) -> Result<Loaded> {
    let loaded = if has_extension(path, "raw") {
        read_raw(path, raw)
    } else if has_extension(path, "abm") {
        read_alpha_bitmap(path)
    } else {
        read_picture(path)
    };
    loaded.with_context(|| format!("cannot read {}", path.display()))
}

/// For the options that take no raw file.
pub fn read_image(path: &Path) -> Result<RgbaImage> {
    ensure!(!has_extension(path, "raw"), "{} is raw, and a PNG, BMP or JPEG is needed here", path.display());
    read(path, RawShape::default())?.to_image(&Params::new(0.0))
}

fn read_raw(path: &Path, raw: RawShape) -> Result<Loaded> {
    let size = raw.size.context("a raw file needs --size WxH")?;
    let format = raw.format.with_context(|| format!("a raw file needs {}", raw.format_option))?;
    let (layout, actual) = (Layout::tight(size, format.bytes()), path.metadata()?.len());
    let (expected, (width, height)) = (layout.length(), size);
    let mismatch =
        |actual: u64| format!("expected {expected} bytes for {width}x{height} of {format}, found {actual}");
    ensure!(actual == expected as u64 || !path.is_file(), mismatch(actual));
    let bytes = std::fs::read(path)?;
    ensure!(bytes.len() == expected, mismatch(bytes.len() as u64));
    Ok(Loaded::new(Picture { bytes, layout }, format))
}

fn read_alpha_bitmap(path: &Path) -> Result<Loaded> {
    let (file, mut bytes) = (File::open(path)?, Vec::new());
    (&file).take(alpha_bitmap::HEADER_BYTES as u64).read_to_end(&mut bytes)?;
    let size = check_size(alpha_bitmap::read_size(&bytes)?)?;
    file.take(alpha_bitmap::file_bytes(size)? as u64).read_to_end(&mut bytes)?;
    let rows: Vec<&[u8]> = alpha_bitmap::read(&bytes)?.rows().collect();
    Ok(Loaded::new(Picture { bytes: rows.concat(), layout: Layout::tight(size, 4) }, PixelFormat::Argb8888))
}

fn read_picture(path: &Path) -> Result<Loaded> {
    let mut decoder = ImageReader::open(path)?.with_guessed_format()?.into_decoder()?;
    check_size(decoder.dimensions())?;
    let orientation = decoder.orientation()?;
    let mut image = DynamicImage::from_decoder(decoder)?;
    image.apply_orientation(orientation);
    let format = if image.color().has_alpha() { PixelFormat::Abgr8888 } else { PixelFormat::Xbgr8888 };
    Ok(Loaded::new(Picture::from_image(image.into_rgba8()), format))
}
