//! Pictures, raw frames and alpha bitmaps on disk.

pub mod animation;
pub mod colour;
mod indexed;
pub mod key;
pub mod loss;
pub mod moves;
pub mod palette;
mod read;
mod write;

use std::path::Path;
use std::sync::LazyLock;

use anyhow::{Context, Result};
use blit_measure::{Job, Layout, Operation, Params, Picture, PixelFormat, Variant};
use image::buffer::ConvertBuffer;
use image::{GrayImage, RgbaImage, imageops};

use crate::values::Size;
pub use read::{RawShape, is_raw, read, read_image};
pub use write::{check_output, write};

pub static JOBS: LazyLock<Vec<Job>> = LazyLock::new(blit_harness::jobs);

pub fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

/// An indexed file's own indices and palette.
#[derive(Clone)]
pub struct Indexed {
    pub indices: Picture,
    /// As `argb8888`.
    pub palette: Vec<u32>,
}

/// A file's pixels, in the format that they came in.
#[derive(Clone)]
pub struct Loaded {
    pub picture: Picture,
    pub format: PixelFormat,
    pub indexed: Option<Indexed>,
    /// Whether the decoder changed the file's pixel values, so that a key in hex could mean either.
    pub is_widened: bool,
    /// How many frames the file has. These pixels are the first.
    pub frames: u32,
    /// The ICC profile that says which colours its values are.
    pub profile: Option<Vec<u8>>,
}

/// The job that converts between two formats, or `None` for a dither that would change nothing.
pub fn conversion(from: PixelFormat, to: PixelFormat, is_dithered: bool) -> Option<&'static Job> {
    let converts = |job: &&Job| {
        job.kernel.operation == Operation::Convert && (job.source, job.format) == (Some(from), to)
    };
    JOBS.iter().filter(converts).find(|job| job.variant.is_dithered == is_dithered && !job.variant.is_keyed)
}

/// A kernel's jobs with this key or none, and no other variant but that of a layer.
pub fn basic_jobs(kernel: &str, is_keyed: bool) -> Vec<&'static Job> {
    let wanted = Variant { is_keyed, ..Variant::PLAIN };
    let is_basic =
        |job: &&Job| job.kernel.name == kernel && Variant { is_layered: false, ..job.variant } == wanted;
    JOBS.iter().filter(is_basic).collect()
}

/// `params` has the palette of `index8`.
pub fn converted(picture: &Picture, job: &Job, params: &Params) -> Result<Picture> {
    let mut converted = Picture::blank(picture.size(), job.format.bytes());
    converted.apply(
        job.default_case().context("a job has a case")?,
        picture,
        picture.layout.whole(),
        params,
    )?;
    Ok(converted)
}

fn png_encoder<W: std::io::Write>(
    file: W,
    (width, height): Size,
    profile: Option<&[u8]>,
) -> Result<png::Encoder<'_, W>> {
    let mut info = png::Info::with_size(width, height);
    info.icc_profile = profile.map(Into::into);
    Ok(png::Encoder::with_info(file, info)?)
}

/// As `abgr8888`.
pub fn from_image(image: RgbaImage) -> Picture {
    Picture { layout: Layout::tight(image.dimensions(), 4), bytes: image.into_raw() }
}

/// As `abgr8888`. The resizer needs premultiplied colours, or hidden ones would bleed into their neighbours.
pub fn scaled(image: &RgbaImage, size: Size) -> Result<Picture> {
    let (params, (width, height)) = (&Params::new(0.0), image.dimensions());
    let straight = Loaded::new(from_image(image.clone()), PixelFormat::Abgr8888);
    let bytes = straight.into_format(PixelFormat::Abgr8888Premul, params)?.bytes;
    let image = RgbaImage::from_raw(width, height, bytes).context("the picture is too large")?;
    Loaded::new(from_image(resized(&image, size)), PixelFormat::Abgr8888Premul)
        .into_format(PixelFormat::Abgr8888, params)
}

/// The resizer's first pass keeps the old width at the new height, so a picture that gets narrower and taller is
/// narrowed first.
fn resized(image: &RgbaImage, (width, height): Size) -> RgbaImage {
    let is_narrowed_first = width < image.width() && height > image.height();
    let narrowed =
        is_narrowed_first.then(|| imageops::resize(image, width, image.height(), imageops::Triangle));
    imageops::resize(narrowed.as_ref().unwrap_or(image), width, height, imageops::Triangle)
}

impl Loaded {
    pub fn new(picture: Picture, format: PixelFormat) -> Self {
        Self { picture, format, indexed: None, is_widened: false, frames: 1, profile: None }
    }

    /// Whether any pixel is less than opaque. Coverage does not count.
    pub fn has_transparency(&self) -> bool {
        let fields = blit_measure::reference::Fields::of(self.format);
        let is_translucent = |bytes: &[u8]| fields.top.get(fields.read(bytes)) < fields.top.max;
        fields.has_alpha
            && self.format != PixelFormat::A8
            && self.picture.bytes.chunks_exact(fields.bytes).any(is_translucent)
    }

    /// `a8` takes the alpha of a file that has such a channel, and else its grey. `index8` takes the file's own
    /// indices if the palette starts with its own, and else the nearest colours.
    pub fn into_format(self, format: PixelFormat, params: &Params) -> Result<Picture> {
        if format == self.format {
            return Ok(self.picture);
        }
        let layout = Layout::tight(self.picture.size(), 1);
        let bytes = match (format, &self.indexed) {
            (PixelFormat::A8, _) if self.format.has_alpha() => {
                self.to_image(params)?.pixels().map(|pixel| pixel[3]).collect()
            }
            (PixelFormat::A8, _) => imageops::grayscale(&self.to_image(params)?).into_raw(),
            (PixelFormat::Index8, Some(own)) if params.palette.starts_with(&own.palette) => {
                own.indices.bytes.clone()
            }
            (PixelFormat::Index8, _) => palette::nearest_indices(&self.to_image(params)?, params)?,
            _ => return self.converted_to(format, params),
        };
        Ok(Picture { bytes, layout })
    }

    fn converted_to(&self, format: PixelFormat, params: &Params) -> Result<Picture> {
        let job = conversion(self.format, format, false)
            .with_context(|| format!("{} cannot be converted to {format}", self.format))?;
        converted(&self.picture, job, params)
    }

    pub fn to_image(&self, params: &Params) -> Result<RgbaImage> {
        let (width, height) = self.picture.size();
        let image = if self.format == PixelFormat::A8 {
            GrayImage::from_raw(width, height, self.picture.bytes.clone()).map(|grey| grey.convert())
        } else {
            RgbaImage::from_raw(width, height, self.converted_to(PixelFormat::Abgr8888, params)?.bytes)
        };
        image.context("the picture is too large")
    }
}
