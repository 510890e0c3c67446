use std::fs::File;
use std::io::{Cursor, Read};
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use blit_kernels::alpha_bitmap;
use blit_measure::{Layout, Params, Picture, PixelFormat};
use image::{DynamicImage, ExtendedColorType, ImageDecoder, ImageError, ImageFormat, ImageReader, RgbaImage};
use zune_jpeg::zune_core::options::DecoderOptions;

use super::{Loaded, from_image, has_extension, indexed};
use crate::values::{Size, check_size};
use blit_report::messages;

/// What the command line says of a raw file, which says nothing of itself.
#[derive(Clone, Copy, Default)]
pub struct RawShape {
    pub size: Option<Size>,
    pub pitch: Option<usize>,
    pub offset: Option<usize>,
    pub format: Option<PixelFormat>,
    pub format_option: &'static str,
}

/// A `.raw` file is raw. Once a size is given, so is any file that is not named or signed as a picture.
pub fn is_raw(path: &Path, raw: RawShape) -> bool {
    let is_signed = || {
        ImageReader::open(path)
            .and_then(ImageReader::with_guessed_format)
            .is_ok_and(|file| file.format().is_some() && file.into_dimensions().is_ok())
    };
    let is_picture = || {
        has_extension(path, "abm") || ImageFormat::from_path(path).is_ok() || path.is_file() && is_signed()
    };
    has_extension(path, "raw") || raw.size.is_some() && !is_picture()
}

pub fn read(path: &Path, raw: RawShape) -> Result<Loaded> {
    let loaded = if is_raw(path, raw) {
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
    let (width, height) = raw.size.context("a raw file needs --size WxH")?;
    let format = raw.format.with_context(|| format!("a raw file needs {}", raw.format_option))?;
    let tight = Layout::tight((width, height), format.bytes());
    let pitch = raw.pitch.unwrap_or(tight.pitch);
    ensure!(pitch >= tight.pitch, "a pitch of {pitch} bytes is less than a row of {}", tight.pitch);
    let offset = raw.offset.unwrap_or(0) as u64;
    let expected = (pitch as u64).saturating_mul(height.into());
    // The last row needs no padding.
    let fits = |actual: u64| actual == expected || actual == expected - (pitch - tight.pitch) as u64;
    let mismatch = |actual: u64| {
        let after = if offset > 0 { " after the offset" } else { "" };
        format!(
            "expected {expected} bytes for {width}x{height} of {format}, found {actual}{after}. \
             Check --size, {}, --offset for a header, and --pitch for padded rows",
            raw.format_option
        )
    };
    let length = path.metadata()?.len().saturating_sub(offset);
    ensure!(fits(length) || !path.is_file(), mismatch(length));
    let mut bytes = Vec::new();
    let file = File::open(path)?;
    std::io::copy(&mut (&file).take(offset), &mut std::io::sink())?;
    file.take(expected.saturating_add(1)).read_to_end(&mut bytes)?;
    ensure!(fits(bytes.len() as u64), mismatch(bytes.len() as u64));
    if pitch > tight.pitch {
        bytes = bytes.chunks(pitch).flat_map(|row| &row[..tight.pitch]).copied().collect();
    }
    Ok(Loaded::new(Picture { bytes, layout: tight }, format))
}

fn read_alpha_bitmap(path: &Path) -> Result<Loaded> {
    let (file, mut bytes) = (File::open(path)?, Vec::new());
    (&file).take(alpha_bitmap::HEADER_BYTES as u64).read_to_end(&mut bytes)?;
    let size = check_size(alpha_bitmap::read_size(&bytes)?)?;
    let length = alpha_bitmap::file_bytes(size)?;
    file.take(length as u64).read_to_end(&mut bytes)?;
    if bytes.len() > length {
        messages::warn(format_args!(
            "{} goes on after its {length} bytes, and the rest is not read",
            path.display()
        ));
    }
    let rows: Vec<&[u8]> = alpha_bitmap::read(&bytes)?.rows().collect();
    Ok(Loaded::new(Picture { bytes: rows.concat(), layout: Layout::tight(size, 4) }, PixelFormat::Argb8888))
}

fn read_picture(path: &Path) -> Result<Loaded> {
    let reader = ImageReader::open(path)?.with_guessed_format()?;
    let kind =
        reader.format().context("it is no PNG, BMP or JPEG. To read it as raw, give its size and format")?;
    let mut file = std::fs::read(path)?;
    if kind == ImageFormat::Bmp {
        drop_needless_masks(&mut file);
    }
    let mut decoder =
        ImageReader::with_format(Cursor::new(&file), kind).into_decoder().map_err(in_own_words)?;
    check_size(decoder.dimensions())?;
    if kind == ImageFormat::Jpeg {
        check_jpeg_is_whole(&file)?;
    }
    let orientation = decoder.orientation()?;
    // The pixels become RGB, which a profile for grey or CMYK does not describe.
    let profile = decoder.icc_profile()?.filter(|profile| profile.get(16..20) == Some(b"RGB "));
    let has_plain_colours =
        matches!(decoder.original_color_type(), ExtendedColorType::Rgb8 | ExtendedColorType::Rgba8);
    let is_16_bit_bmp = kind == ImageFormat::Bmp && indexed::bmp_field(&file, 28, 2) == 16;
    let mut image = DynamicImage::from_decoder(decoder).map_err(in_own_words)?;
    if image.as_flat_samples_u16().is_some_and(|flat| flat.samples.iter().any(|sample| sample % 257 != 0)) {
        messages::warn(format_args!("{} has 16 bits a channel, which are rounded to 8", path.display()));
    }
    let frames = if kind == ImageFormat::Png { frames_of_png(&file)? } else { 1 };
    image.apply_orientation(orientation);
    let mut indexed = indexed::read(&file, kind)?;
    if let Some(own) = &mut indexed {
        let (width, height) = own.indices.size();
        let indices = image::GrayImage::from_raw(width, height, std::mem::take(&mut own.indices.bytes));
        let mut indices = DynamicImage::from(indices.context("its indices do not fill it")?);
        indices.apply_orientation(orientation);
        own.indices = Picture {
            layout: Layout::tight((indices.width(), indices.height()), 1),
            bytes: indices.into_bytes(),
        };
    }
    let format = if image.color().has_alpha() { PixelFormat::Abgr8888 } else { PixelFormat::Xbgr8888 };
    let is_widened = !has_plain_colours || is_16_bit_bmp || indexed.is_some();
    Ok(Loaded { picture: from_image(image.into_rgba8()), format, indexed, is_widened, frames, profile })
}

/// The decoder's message already has its causes.
fn in_own_words(error: ImageError) -> anyhow::Error {
    anyhow!("{error}")
}

/// GIMP gives a 24-bit BMP bit fields that only state the usual order, and the decoder refuses any at that depth.
fn drop_needless_masks(file: &mut [u8]) {
    const COMPRESSION: usize = 30;
    const BIT_FIELDS: usize = 3;
    let fields = [(28, 2), (COMPRESSION, 4), (54, 4), (58, 4), (62, 4)]
        .map(|(at, bytes)| indexed::bmp_field(file, at, bytes));
    if fields == [24, BIT_FIELDS, 0xFF_0000, 0xFF00, 0xFF] {
        file[COMPRESSION] = 0;
    }
}

fn frames_of_png(file: &[u8]) -> Result<u32> {
    let reader = png::Decoder::new(Cursor::new(file)).read_info()?;
    // The still picture need not be one of the animation's frames.
    let still = u32::from(reader.info().frame_control.is_none());
    Ok(reader.info().animation_control.map_or(1, |control| control.num_frames.saturating_add(still).max(1)))
}

/// The usual decoder paints the rest of a cut file grey. The strict one tells, but also refuses harmless
/// oddities, so it is asked only about a file whose last scan has no end marker.
fn check_jpeg_is_whole(file: &[u8]) -> Result<()> {
    const START_OF_SCAN: &[u8] = &[0xFF, 0xDA];
    const END_OF_IMAGE: &[u8] = &[0xFF, 0xD9];
    if file.windows(2).rfind(|&marker| marker == START_OF_SCAN || marker == END_OF_IMAGE)
        == Some(START_OF_SCAN)
    {
        let strict = DecoderOptions::default().set_strict_mode(true);
        zune_jpeg::JpegDecoder::new_with_options(Cursor::new(file), strict)
            .decode()
            .context("the file is cut short")?;
    }
    Ok(())
}
