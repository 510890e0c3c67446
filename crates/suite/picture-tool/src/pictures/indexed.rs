//! The indices and the palette of PNG and BMP files, which a general decoder would expand.

use std::io::Cursor;

use anyhow::{Context, Result, bail};
use blit_measure::{Layout, Picture};
use image::codecs::bmp::{BmpDecoder, BmpEncoder};
use image::{ExtendedColorType, ImageDecoder, ImageFormat, Rgba};

use super::Indexed;

/// As `argb8888`.
pub fn colour(&Rgba([red, green, blue, alpha]): &Rgba<u8>) -> u32 {
    u32::from_be_bytes([alpha, red, green, blue])
}

pub fn from_rgb(bytes: &[u8]) -> Vec<u32> {
    bytes.as_chunks().0.iter().map(|&[red, green, blue]| colour(&Rgba([red, green, blue, 255]))).collect()
}

pub fn check_indices(indices: &Picture, palette: &[u32]) -> Result<()> {
    match indices.bytes.iter().position(|&index| usize::from(index) >= palette.len()) {
        None => Ok(()),
        Some(at) => {
            let (x, y) = (at % indices.layout.pitch, at / indices.layout.pitch);
            bail!("pixel ({x}, {y}) has an index past the end of a palette of {} colours", palette.len())
        }
    }
}

/// `None` for a file that holds colours.
pub fn read(file: &[u8], kind: ImageFormat) -> Result<Option<Indexed>> {
    match kind {
        ImageFormat::Png => read_png(file),
        ImageFormat::Bmp => read_bmp(file),
        _ => Ok(None),
    }
}

fn read_png(file: &[u8]) -> Result<Option<Indexed>> {
    let mut reader = png::Decoder::new(Cursor::new(file)).read_info()?;
    if reader.info().color_type != png::ColorType::Indexed {
        return Ok(None);
    }
    let mut palette = from_rgb(reader.info().palette.as_deref().context("it has no palette")?);
    for (entry, &alpha) in palette.iter_mut().zip(reader.info().trns.as_deref().unwrap_or_default()) {
        *entry = *entry & 0xFF_FFFF | u32::from(alpha) << 24;
    }
    let mut packed = vec![0; reader.output_buffer_size().context("it is too large")?];
    let frame = reader.next_frame(&mut packed)?;
    let bits = frame.bit_depth as usize;
    let index = |row: &[u8], x: usize| row[x * bits / 8] >> (8 - bits - x * bits % 8) & (0xFF >> (8 - bits));
    let rows = packed.chunks(frame.line_size).take(frame.height as usize);
    let bytes = rows.flat_map(|row| (0..frame.width as usize).map(move |x| index(row, x))).collect();
    let indices = Picture { bytes, layout: Layout::tight((frame.width, frame.height), 1) };
    check_indices(&indices, &palette)?;
    Ok(Some(Indexed { indices, palette }))
}

/// The 16 or 32 bits at an offset of a BMP file.
pub fn bmp_field(file: &[u8], offset: usize, bytes: usize) -> usize {
    file.iter().skip(offset).take(bytes).rev().fold(0, |value, &byte| value << 8 | usize::from(byte))
}

fn read_bmp(file: &[u8]) -> Result<Option<Indexed>> {
    let decoder = BmpDecoder::new(Cursor::new(file))?;
    let Some(padded) = decoder.get_palette() else { return Ok(None) };
    // The decoder pads every palette to 256 entries with black. The oldest header has no count.
    let is_oldest = bmp_field(file, 14, 4) == 12;
    let bits = bmp_field(file, if is_oldest { 24 } else { 28 }, 2);
    let count =
        Some(bmp_field(file, 46, 4)).filter(|&count| count > 0 && !is_oldest).unwrap_or(1 << bits.min(8));
    let mut palette = from_rgb(padded[..count.min(padded.len())].as_flattened());
    // A copy whose palette counts 0, 1, 2 in blue, under full green, gives the indices at any depth and compression.
    let mut numbered = file.get(..14 + bmp_field(file, 14, 4)).context("its header is too long")?.to_vec();
    let entries = (0..=255).take(1 << bits.min(8));
    numbered
        .extend(entries.flat_map(|index| [index, 255, 0, 0].into_iter().take(if is_oldest { 3 } else { 4 })));
    let start = numbered.len() as u32;
    numbered[10..14].copy_from_slice(&start.to_le_bytes());
    if !is_oldest {
        numbered[46..50].fill(0);
    }
    numbered.extend(file.get(bmp_field(file, 10, 4)..).context("its pixels start past its end")?);
    let decoder = BmpDecoder::new(Cursor::new(&numbered))?;
    let layout = Layout::tight(decoder.dimensions(), 1);
    let colours = image::DynamicImage::from_decoder(decoder)?.into_rgb8();
    let indices = colours.pixels().map(|pixel| (pixel[1] == 255).then_some(pixel[2]));
    check_indices(
        &Picture { bytes: indices.clone().map(|index| index.unwrap_or(0)).collect(), layout },
        &palette,
    )?;
    // The pixels that run-length coding skips are black, as in any other format.
    const BLACK: u32 = 0xFF00_0000;
    if indices.clone().any(|index| index.is_none()) && !palette.contains(&BLACK) {
        palette.push(BLACK);
    }
    // With that black there are too many colours for indices.
    if palette.len() > 256 {
        return Ok(None);
    }
    let black = palette.iter().position(|&colour| colour == BLACK).unwrap_or(0) as u8;
    Ok(Some(Indexed {
        indices: Picture { bytes: indices.map(|index| index.unwrap_or(black)).collect(), layout },
        palette,
    }))
}

/// `None` for a kind of file that has no palette.
pub fn encode(
    indices: &Picture,
    palette: &[u32],
    profile: Option<&[u8]>,
    kind: ImageFormat,
) -> Result<Option<Vec<u8>>> {
    let (width, height) = indices.size();
    let entry = |colour: &u32| [(colour >> 16) as u8, (colour >> 8) as u8, *colour as u8];
    let entries: Vec<[u8; 3]> = palette.iter().map(entry).collect();
    let mut file = Vec::new();
    match kind {
        ImageFormat::Png => {
            let mut encoder = super::png_encoder(&mut file, (width, height), profile)?;
            encoder.set_color(png::ColorType::Indexed);
            encoder.set_palette(entries.as_flattened());
            let alphas: Vec<u8> = palette.iter().map(|colour| (colour >> 24) as u8).collect();
            if let Some(last) = alphas.iter().rposition(|&alpha| alpha < 255) {
                encoder.set_trns(alphas[..=last].to_vec());
            }
            encoder.write_header()?.write_image_data(&indices.bytes)?;
        }
        ImageFormat::Bmp => BmpEncoder::new(&mut file).encode_with_palette(
            &indices.bytes,
            width,
            height,
            ExtendedColorType::L8,
            Some(&entries),
        )?,
        _ => return Ok(None),
    }
    Ok(Some(file))
}
