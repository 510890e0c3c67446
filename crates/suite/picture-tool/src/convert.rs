use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use blit_host::names;
use blit_kernels::{A8, Argb8888, Fill, MergeAlpha, Over, Surface, SurfaceMut, Xrgb8888, blend, fade};
use blit_measure::{Params, Picture, PixelFormat};
use clap::Args;

use crate::pictures::colour::Colour;
use crate::pictures::key::{self, Key};
use crate::pictures::loss::Losses;
use crate::pictures::moves::Moves;
use crate::pictures::palette::{self, PaletteOption};
use crate::pictures::{self, Loaded, RawShape, has_extension};
use crate::values::{self, Size};

const WITH_ALPHA: PixelFormat = PixelFormat::Argb8888;

#[derive(Args)]
#[command(
    after_help = "Files are PNG, BMP, JPEG, .abm, or .raw: bare pixels. With --from and --size, any other input is raw.

Examples:
  blitbench convert photo.jpg -o panel.raw --format rgb565be --dither
  blitbench convert panel.raw --from rgb565be --size 320x240 -o look.png
  blitbench convert gba.raw --from bgr555 --size 240x160 --rotate 90 --zoom 2 -o panel.raw --format rgb565be
  blitbench convert fire.bmp --alpha fire-mask.bmp -o fire.abm"
)]
pub struct Convert {
    /// The file to convert
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// The file to write
    #[arg(short, long)]
    out: PathBuf,
    /// The format of a raw input
    #[arg(long, value_name = "F", value_parser = names::format)]
    from: Option<PixelFormat>,
    /// The size of a raw input
    #[arg(long, value_name = "WxH", value_parser = values::size)]
    size: Option<Size>,
    /// The bytes from one row of a raw input to the next [default: no padding]
    #[arg(long, value_name = "BYTES", requires = "size")]
    pitch: Option<usize>,
    /// The bytes to skip before the pixels of a raw input, such as a header
    #[arg(long, value_name = "BYTES", requires = "size")]
    offset: Option<usize>,
    #[command(flatten)]
    moves: Moves,
    /// The format to convert to. A picture file then shows that format's colours
    #[arg(long, value_name = "F", value_parser = names::format)]
    format: Option<PixelFormat>,
    /// Apply an ordered dither to the channels that lose depth
    #[arg(long)]
    dither: bool,
    /// Take the alpha from this grey picture or raw a8 file, of the same size
    #[arg(long, value_name = "GREY")]
    alpha: Option<PathBuf>,
    /// Make this colour clear: #RRGGBB, or 0x and a pixel of the input's format
    #[arg(long, value_name = "C", value_parser = Colour::parse, conflicts_with = "alpha")]
    key: Option<Colour>,
    /// Flatten a picture that has alpha onto this colour: #RRGGBB
    #[arg(long, value_name = "C", value_parser = Colour::parse, conflicts_with = "drop_alpha")]
    background: Option<Colour>,
    #[command(flatten)]
    palette: PaletteOption,
    #[command(flatten)]
    losses: Losses,
}

impl Convert {
    pub fn run(self) -> Result<()> {
        let raw = RawShape {
            size: self.size,
            pitch: self.pitch,
            offset: self.offset,
            format: self.from,
            format_option: "--from",
        };
        let is_raw = pictures::is_raw(&self.input, raw);
        ensure!(
            is_raw || self.size.is_none() && self.from.is_none(),
            "--from and --size together describe a raw input, and {} is not read as one. A picture says both itself, and is never resized",
            self.input.display()
        );
        let inputs: Vec<&Path> =
            [Some(&*self.input), self.alpha.as_deref(), self.palette.path()].into_iter().flatten().collect();
        let out = pictures::check_output(&self.out, &inputs)?;
        let gains_alpha = self.alpha.is_some() || self.key.is_some();
        ensure!(
            self.format.is_some() || gains_alpha || !has_extension(&self.out, "raw"),
            "a raw output needs --format"
        );

        let mut input = self.losses.read(&self.input, raw)?;
        let (mut params, profile) = (Params::new(0.0), input.profile.take());
        let has_palette = input.format == PixelFormat::Index8;
        if has_palette {
            self.palette.load(&[&input], input.format, &mut params)?;
        }
        let has_alpha = gains_alpha
            || input.format.has_alpha() && input.format != PixelFormat::A8
            || has_palette && palette::has_transparency(&params);
        ensure!(
            has_alpha || self.background.is_none(),
            "--background is for a picture that has alpha, and {} has none",
            self.input.display()
        );
        let format =
            self.format.unwrap_or_else(|| self.format_that_keeps_all(&input, has_alpha, gains_alpha));
        let keeps_alpha = format.has_alpha() || self.background.is_some();
        ensure!(
            keeps_alpha || !gains_alpha,
            "--alpha and --key make alpha, which {format} cannot hold. Add --background C to flatten it"
        );
        if input.format == PixelFormat::A8 {
            input = Loaded::new(pictures::from_image(input.to_image(&params)?), PixelFormat::Xbgr8888);
        }
        if gains_alpha {
            input = self.with_alpha(input, is_raw, &params)?;
        }
        if let Some(colour) = self.background {
            input = flattened(input, colour, &params)?;
        }
        input = self.moves.moved(input)?;
        if !has_palette {
            self.palette.load(&[&input], format, &mut params)?;
        }
        self.losses.check_alpha_is_kept(&input, &self.input, format, &params)?;
        let picture = if self.dither {
            let job = pictures::conversion(input.format, format, true);
            let job = job.with_context(|| format!("--dither is for a --format whose channels have fewer bits than the input's, and {format} is not one"))?;
            pictures::converted(&input.picture, job, &params)?
        } else if input.format == format && format.bytes() > 1 {
            // Converting to the same format sets its spare bits.
            pictures::converted(
                &input.picture,
                pictures::conversion(format, format, false).context("no such conversion")?,
                &params,
            )?
        } else {
            input.into_format(format, &params)?
        };
        pictures::write(&out, Loaded { profile, ..Loaded::new(picture, format) }, &params, self.losses)?;
        Ok(())
    }

    fn format_that_keeps_all(&self, input: &Loaded, has_alpha: bool, gains_alpha: bool) -> PixelFormat {
        let is_indexed = input.indexed.is_some() || input.format == PixelFormat::Index8;
        let holds_palette = has_extension(&self.out, "png") || has_extension(&self.out, "bmp") && !has_alpha;
        if self.background.is_some() || self.losses.drop_alpha && has_alpha && !gains_alpha {
            PixelFormat::Rgb888
        } else if is_indexed && holds_palette && !gains_alpha {
            PixelFormat::Index8
        } else if has_alpha {
            WITH_ALPHA
        } else {
            PixelFormat::Rgb888
        }
    }

    fn with_alpha(&self, input: Loaded, is_raw: bool, params: &Params) -> Result<Loaded> {
        if let Some(colour) = self.key {
            key::check_is_unambiguous(colour, &input, &self.input)?;
            let format =
                self.from.filter(|&format| is_raw && format != PixelFormat::A8).unwrap_or(WITH_ALPHA);
            let picture = Key { colour, format, path: &self.input }.made_clear(input, WITH_ALPHA, params)?;
            return Ok(Loaded::new(picture, WITH_ALPHA));
        }
        let mut picture = input.into_format(WITH_ALPHA, params)?;
        let (width, height) = picture.size();
        if let Some(path) = &self.alpha {
            let raw = RawShape {
                size: Some((width, height)),
                format: Some(PixelFormat::A8),
                ..RawShape::default()
            };
            let grey = self.losses.read(path, raw)?.into_format(PixelFormat::A8, params)?;
            let ((grey_width, grey_height), file) = (grey.size(), path.display());
            ensure!(
                grey.size() == (width, height),
                "{file} is {grey_width}x{grey_height}, and the picture is {width}x{height}"
            );
            let mut surface = SurfaceMut::<Argb8888>::new(&mut picture.bytes, width, height)?;
            blend(&mut surface, &Surface::<A8>::new(&grey.bytes, width, height)?, MergeAlpha)?;
        }
        Ok(Loaded::new(picture, WITH_ALPHA))
    }
}

fn flattened(input: Loaded, background: Colour, params: &Params) -> Result<Loaded> {
    let sprite = input.into_format(WITH_ALPHA, params)?;
    let (width, height) = sprite.size();
    let mut flat = Picture::blank((width, height), 4);
    let mut surface = SurfaceMut::<Xrgb8888>::new(&mut flat.bytes, width, height)?;
    fade(&mut surface, Fill::new(background.pixel(PixelFormat::Xrgb8888, params)?, 255))?;
    blend(&mut surface, &Surface::<Argb8888>::new(&sprite.bytes, width, height)?, Over::new(255))?;
    Ok(Loaded::new(flat, PixelFormat::Xrgb8888))
}
