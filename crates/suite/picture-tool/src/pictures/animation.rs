//! A run of frames as one file or as many.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use blit_host::files::{Kind, Output};
use blit_measure::{Params, PixelFormat};
use regex::Regex;

use super::loss::Losses;
use super::{Loaded, check_output, has_extension};

const FRAMES_PER_SECOND: u16 = 30;
const MOST_DIGITS: usize = 20;

type Draw<'a> = &'a dyn Fn(u32) -> Result<Loaded>;

/// The names of numbered frames.
struct Numbering {
    folder: PathBuf,
    before: String,
    digits: usize,
    after: String,
}

impl Numbering {
    fn path(&self, index: u32) -> PathBuf {
        let Self { before, digits, after, .. } = self;
        self.folder.join(format!("{before}{index:0digits$}{after}"))
    }

    /// Frames of an earlier, longer run would pass for the end of this one.
    fn check_leaves_no_stale_frames(&self, count: u32) -> Result<()> {
        let is_stale = |name: &String| {
            let number = name
                .strip_prefix(&self.before)
                .and_then(|rest| rest.strip_suffix(&self.after)?.parse::<u32>().ok());
            number.is_some_and(|number| number >= count || self.path(number) != self.folder.join(name))
        };
        let listing = Path::new(".").join(&self.folder).read_dir()?;
        let mut stale: Vec<String> =
            listing.filter_map(|entry| entry.ok()?.file_name().into_string().ok()).filter(is_stale).collect();
        stale.sort();
        if let (Some(first), Some(last)) = (stale.first(), stale.last()) {
            bail!(
                "{} frames of an earlier run, {first} to {last}, would pass for the end of this one. Remove them, or give another --out",
                stale.len()
            );
        }
        Ok(())
    }
}

/// Where the frames go. Every path is checked before any frame is drawn.
pub enum Target {
    OneFile(Output),
    Numbered(Vec<Output>),
}

impl Target {
    pub fn new(out: &Path, count: u32, inputs: &[&Path]) -> Result<Self> {
        let name = out.file_name().unwrap_or_default().to_string_lossy();
        let is_folder = out.is_dir() || out.as_os_str().to_string_lossy().ends_with(std::path::is_separator);
        let numbering = if is_folder {
            std::fs::create_dir_all(out).with_context(|| format!("cannot create {}", out.display()))?;
            Numbering {
                folder: out.into(),
                before: "frame-".into(),
                digits: count.to_string().len().max(3),
                after: ".png".into(),
            }
        } else if let Some(found) = Regex::new("^(.*)%((?:0[0-9]+)?)d(.*)$")?.captures(&name) {
            let (_, [before, digits, after]) = found.extract();
            let digits = if digits.is_empty() { 0 } else { digits.parse().unwrap_or(usize::MAX) };
            ensure!(digits <= MOST_DIGITS, "a frame's number may have up to {MOST_DIGITS} digits");
            Numbering {
                folder: out.parent().unwrap_or(out).into(),
                before: before.into(),
                digits,
                after: after.into(),
            }
        } else {
            let holds_frames = ["raw", "png", "apng"].iter().any(|extension| has_extension(out, extension));
            ensure!(
                holds_frames,
                "cannot write {}: it must be a .png or a .raw file, a name with %d in it, or a folder",
                out.display()
            );
            return Ok(Self::OneFile(Output::new(out, Kind::Picture, inputs)?));
        };
        let outputs =
            (0..count).map(|index| check_output(&numbering.path(index), inputs)).collect::<Result<_>>()?;
        numbering.check_leaves_no_stale_frames(count)?;
        Ok(Self::Numbered(outputs))
    }

    pub fn write(&self, count: u32, draw: Draw<'_>, losses: Losses) -> Result<()> {
        match self {
            Self::Numbered(outputs) => {
                let write = |index: u32| {
                    super::write(&outputs[index as usize], draw(index)?, &Params::new(0.0), losses)
                };
                (0..count).try_for_each(write)
            }
            Self::OneFile(out) if has_extension(out.path(), "raw") => out.write_with(|file| {
                (0..count).try_for_each(|index| Ok(file.write_all(&draw(index)?.picture.bytes)?))
            }),
            Self::OneFile(out) => out.write_with(|file| write_animated_png(file, count, draw)),
        }
    }
}

fn write_animated_png(file: &mut dyn Write, count: u32, draw: Draw<'_>) -> Result<()> {
    let first = draw(0)?;
    let (width, height) = first.picture.size();
    let (colour, format) = match first.format.has_alpha() {
        true => (png::ColorType::Rgba, PixelFormat::Abgr8888),
        false => (png::ColorType::Rgb, PixelFormat::Bgr888),
    };
    let mut encoder = super::png_encoder(file, (width, height), first.profile.as_deref())?;
    encoder.set_color(colour);
    encoder.set_compression(png::Compression::Fast);
    encoder.set_animated(count, 0)?;
    encoder.set_frame_delay(1, FRAMES_PER_SECOND)?;
    let mut writer = encoder.write_header()?;
    for index in 0..count {
        writer.write_image_data(&draw(index)?.into_format(format, &Params::new(0.0))?.bytes)?;
    }
    Ok(writer.finish()?)
}
