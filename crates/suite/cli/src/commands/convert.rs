use std::path::PathBuf;

use anyhow::{Result, ensure};
use blit_catalogue::{Params, PixelFormat};
use blit_harness::names;
use blit_kernels::{A8, Argb8888, KeyToAlpha, MergeAlpha, Surface, SurfaceMut, blend, fade};
use clap::Args;

use crate::Verdict;
use crate::pictures::palette::PaletteOption;
use crate::pictures::{self, Loaded, RawShape, has_extension};
use crate::values::{self, Colour, Size};

#[derive(Args)]
#[command(after_help = "Files are PNG, BMP, JPEG, .abm, or .raw: bare pixels in tight rows.

Examples:
  blitbench convert photo.jpg -o panel.raw --format rgb565be --dither
  blitbench convert panel.raw --from rgb565be --size 320x240 -o look.png
  blitbench convert fire.bmp --alpha fire-mask.bmp -o fire.abm")]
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
    /// The format to convert to. A picture file then shows that format's colours
    #[arg(long, value_name = "F", value_parser = names::format)]
    format: Option<PixelFormat>,
    /// Apply an ordered dither to the channels that lose depth
    #[arg(long)]
    dither: bool,
    /// Take the alpha from this grey picture or raw a8 file, of the same size
    #[arg(long, value_name = "GREY")]
    alpha: Option<PathBuf>,
    /// Make this colour clear and all others opaque: #RRGGBB, or 0x and a pixel of the input's format
    #[arg(long, value_name = "C", value_parser = Colour::parse, conflicts_with = "alpha")]
    key: Option<Colour>,
    #[command(flatten)]
    palette: PaletteOption,
}

impl Convert {
    pub fn run(self) -> Result<Verdict> {
        let raw = RawShape { size: self.size, format: self.from, format_option: "--from" };
        let (mut input, mut params) = (pictures::read(&self.input, raw)?, Params::new(0.0));
        let gains_alpha = self.alpha.is_some() || self.key.is_some();
        ensure!(
            self.format.is_some() || gains_alpha || !has_extension(&self.out, "raw"),
            "a raw output needs --format"
        );
        let plain =
            if gains_alpha || input.format.has_alpha() { PixelFormat::Argb8888 } else { PixelFormat::Rgb888 };
        let format = self.format.unwrap_or(plain);
        self.palette.load(&[&input], format, &mut params)?;
        if input.format == PixelFormat::A8 {
            input = Loaded::new(
                blit_harness::picture::Picture::from_image(input.to_image(&params)?),
                PixelFormat::Xbgr8888,
            );
        }
        if gains_alpha {
            input = self.with_alpha(input, &params)?;
        }
        let picture = match format {
            PixelFormat::A8 | PixelFormat::Index8 => input.into_format(format, &params)?,
            _ => input.picture.converted(input.format, format, self.dither, &params)?,
        };
        pictures::write(&self.out, Loaded::new(picture, format), &params)?;
        Ok(Verdict::Passed)
    }

    fn with_alpha(&self, input: Loaded, params: &Params) -> Result<Loaded> {
        const WITH_ALPHA: PixelFormat = PixelFormat::Argb8888;
        let key_format = self.from.filter(|_| has_extension(&self.input, "raw")).unwrap_or(WITH_ALPHA);
        let mut picture = input.into_format(WITH_ALPHA, params)?;
        let (width, height) = picture.size();
        let mut surface = SurfaceMut::<Argb8888>::new(&mut picture.bytes, width, height)?;
        if let Some(key) = self.key {
            let key = values::convert_pixel(key.pixel(key_format, params)?, key_format, WITH_ALPHA, params)?;
            fade(&mut surface, KeyToAlpha::new(key))?;
        }
        if let Some(path) = &self.alpha {
            let raw =
                RawShape { size: Some((width, height)), format: Some(PixelFormat::A8), format_option: "" };
            let grey = pictures::read(path, raw)?.into_format(PixelFormat::A8, params)?;
            let ((grey_width, grey_height), file) = (grey.size(), path.display());
            ensure!(
                grey.size() == (width, height),
                "{file} is {grey_width}x{grey_height}, and the picture is {width}x{height}"
            );
            blend(&mut surface, &Surface::<A8>::new(&grey.bytes, width, height)?, MergeAlpha)?;
        }
        Ok(Loaded::new(picture, WITH_ALPHA))
    }
}
