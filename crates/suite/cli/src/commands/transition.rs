use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use blit_catalogue::{Params, PixelFormat};
use blit_harness::names;
use blit_harness::picture::Picture;
use blit_kernels::{
    Bgr888, Blend, Blendable, FadesOut, Fill, Float, Lerp, Lookup, LookupFade, Rgb555, Rgb565, Rgb565Be,
    Rgb888, Scale, Shift16, SixteenBit, StepDown, Stipple, Surface, SurfaceMut, Transition as Frames,
    Xbgr8888, Xrgb8888,
};
use clap::Args;
use image::imageops;

use crate::Verdict;
use crate::pictures::{self, Loaded, RawShape, animation};
use crate::values::{self, Size};

#[derive(Args)]
#[command(after_help = "Examples:
  blitbench transition day.png night.png -o dusk.png --steps 24
  blitbench transition title.bmp -o 'frame-%03d.png' --kernel step-down --format rgb565 --from-black")]
pub struct Transition {
    /// The first picture
    from: PathBuf,
    /// The picture to cross-fade to, scaled to the first one's size [default: black]
    to: Option<PathBuf>,
    /// An animated PNG, a .raw file of all the frames, a name with %d or %03d, or a folder/
    #[arg(short, long)]
    out: PathBuf,
    /// lerp, shift16, float, lookup or stipple. With one picture also scale, step-down, fill or
    /// lookup-fade [default: lerp, or scale with one picture]
    #[arg(long, value_name = "K")]
    kernel: Option<String>,
    /// The number of frames
    #[arg(long, value_name = "N", default_value_t = 32, value_parser = clap::value_parser!(u32).range(2..=100_000))]
    steps: u32,
    /// The pixel format to work in, and that of raw files [default: xrgb8888, or rgb565 for the lookups]
    #[arg(long, value_name = "F", value_parser = names::format)]
    format: Option<PixelFormat>,
    /// The size of raw files
    #[arg(long, value_name = "WxH", value_parser = values::size)]
    size: Option<Size>,
    /// Fade from black to the picture
    #[arg(long, conflicts_with = "to")]
    from_black: bool,
}

/// The first picture, and the last unless it is black.
type Ends<'a, F> = (Surface<'a, F>, Option<Surface<'a, F>>);
type Choose<F> = for<'a> fn(&Transition, &str, Ends<'a, F>) -> Result<Frames<'a, F>>;

impl Transition {
    pub fn run(self) -> Result<Verdict> {
        let name = self.kernel.as_deref().unwrap_or(if self.to.is_some() { "lerp" } else { "scale" });
        let kernel = names::kernel(name, &blit_catalogue::jobs())?.name;
        match self.format.unwrap_or(if kernel.starts_with("lookup") {
            PixelFormat::Rgb565
        } else {
            PixelFormat::Xrgb8888
        }) {
            PixelFormat::Rgb565 => self.write::<Rgb565>(kernel, Self::on_16_bits),
            PixelFormat::Rgb555 => self.write::<Rgb555>(kernel, Self::on_16_bits),
            PixelFormat::Rgb565Be => self.write::<Rgb565Be>(kernel, Self::on_16_bits),
            PixelFormat::Rgb888 => self.write::<Rgb888>(kernel, Self::on_any_format),
            PixelFormat::Bgr888 => self.write::<Bgr888>(kernel, Self::on_any_format),
            PixelFormat::Xrgb8888 => self.write::<Xrgb8888>(kernel, Self::on_any_format),
            PixelFormat::Xbgr8888 => self.write::<Xbgr8888>(kernel, Self::on_any_format),
            other => bail!("a transition works on the opaque direct-colour formats, not on {other}"),
        }?;
        Ok(Verdict::Passed)
    }

    fn on_16_bits<'a, F: SixteenBit>(&self, kernel: &str, ends: Ends<'a, F>) -> Result<Frames<'a, F>> {
        match kernel {
            "lookup" => self.by_blend::<F, Lookup<'_, F>>(ends),
            "lookup-fade" => self.by_fade::<F, LookupFade<'_, F>>(ends),
            _ => self.on_any_format(kernel, ends),
        }
    }

    fn on_any_format<'a, F: Blendable>(&self, kernel: &str, ends: Ends<'a, F>) -> Result<Frames<'a, F>> {
        match kernel {
            "lerp" => self.by_blend::<F, Lerp>(ends),
            "shift16" => self.by_blend::<F, Shift16>(ends),
            "float" => self.by_blend::<F, Float>(ends),
            "stipple" => self.by_blend::<F, Stipple>(ends),
            "scale" => self.by_fade::<F, Scale>(ends),
            "step-down" => self.by_fade::<F, StepDown>(ends),
            "fill" => self.by_fade::<F, Fill>(ends),
            "lookup" | "lookup-fade" => bail!("{kernel} works on 16-bit formats, not on {}", F::ID),
            _ => bail!("{kernel} has no amount that leads from one picture to another, or to black"),
        }
    }

    fn by_blend<'a, F: Blendable, K: Blend<F> + FadesOut<F>>(
        &self,
        ends: Ends<'a, F>,
    ) -> Result<Frames<'a, F>> {
        ends.1.map_or_else(|| self.by_fade::<F, K>(ends), |to| Ok(Frames::cross_fade::<K>(ends.0, to)))
    }

    fn by_fade<'a, F: Blendable, K: FadesOut<F>>(&self, (picture, to): Ends<'a, F>) -> Result<Frames<'a, F>> {
        ensure!(
            to.is_none(),
            "this kernel has one frame in, so it fades one picture. To cross-fade, use a blend such as lerp"
        );
        Ok(if self.from_black {
            Frames::fade_from_black::<K>(picture)
        } else {
            Frames::fade_to_black::<K>(picture)
        })
    }

    fn write<F: Blendable>(&self, kernel: &str, choose: Choose<F>) -> Result<()> {
        let (raw, params) =
            (RawShape { size: self.size, format: self.format, format_option: "--format" }, Params::new(0.0));
        let from = pictures::read(&self.from, raw)?.into_format(F::ID, &params)?;
        let (width, height) = from.size();
        let load_scaled = |path: &PathBuf| -> Result<Picture> {
            let mut to = pictures::read(path, raw)?;
            if to.picture.size() != from.size() {
                let scaled = imageops::resize(&to.to_image(&params)?, width, height, imageops::Triangle);
                to = Loaded::new(Picture::from_image(scaled), PixelFormat::Abgr8888);
            }
            to.into_format(F::ID, &params)
        };
        let to = self.to.as_ref().map(load_scaled).transpose()?;
        let to = to.as_ref().map(|to| Surface::new(&to.bytes, width, height)).transpose()?;
        let frames =
            choose(self, kernel, (Surface::new(&from.bytes, width, height)?, to))?.with_frames(self.steps)?;
        let draw = |index: u32| -> Result<Loaded> {
            let mut frame = Picture::blank(from.size(), F::ID.bytes());
            frames
                .draw_frame(&mut SurfaceMut::new(&mut frame.bytes, width, height)?, index)
                .context("cannot draw a frame")?;
            Ok(Loaded::new(frame, F::ID))
        };
        animation::write(&self.out, from.size(), self.steps, &draw)
    }
}
