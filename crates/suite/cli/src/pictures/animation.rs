//! A run of frames as one file or as many.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, bail};
use blit_catalogue::{Params, PixelFormat};
use blit_harness::files;
use regex::Regex;

use super::{Loaded, has_extension};
use crate::values::Size;

const FRAMES_PER_SECOND: u16 = 30;

type Draw<'a> = &'a dyn Fn(u32) -> Result<Loaded>;

pub fn write(out: &Path, size: Size, count: u32, draw: Draw<'_>) -> Result<()> {
    let (name, params) = (out.file_name().unwrap_or_default().to_string_lossy(), Params::new(0.0));
    let numbered = |path_of: &dyn Fn(u32) -> std::path::PathBuf| {
        (0..count).try_for_each(|index| super::write(&path_of(index), draw(index)?, &params))
    };
    if let Some(found) = Regex::new(r"^(.*)%0?(\d?)d(.*)$")?.captures(&name) {
        let (_, [before, digits, after]) = found.extract();
        let digits = digits.parse().unwrap_or(0);
        return numbered(&|index| out.with_file_name(format!("{before}{index:0digits$}{after}")));
    }
    if out.is_dir() || out.as_os_str().to_string_lossy().ends_with(std::path::is_separator) {
        std::fs::create_dir_all(out).with_context(|| format!("cannot create {}", out.display()))?;
        let digits = count.to_string().len().max(3);
        return numbered(&|index| out.join(format!("frame-{index:0digits$}.png")));
    }
    files::write_with(out, |file| {
        if has_extension(out, "raw") {
            (0..count).try_for_each(|index| Ok(file.write_all(&draw(index)?.picture.bytes)?))
        } else if has_extension(out, "png") || has_extension(out, "apng") {
            write_animated_png(file, size, count, draw)
        } else {
            bail!("it must be a .png or a .raw file, a name with %d in it, or a folder")
        }
    })
}

fn write_animated_png(file: &mut dyn Write, (width, height): Size, count: u32, draw: Draw<'_>) -> Result<()> {
    let mut encoder = png::Encoder::new(file, width, height);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Fast);
    encoder.set_animated(count, 0)?;
    encoder.set_frame_delay(1, FRAMES_PER_SECOND)?;
    let mut writer = encoder.write_header()?;
    for index in 0..count {
        writer.write_image_data(&draw(index)?.into_format(PixelFormat::Bgr888, &Params::new(0.0))?.bytes)?;
    }
    Ok(writer.finish()?)
}
