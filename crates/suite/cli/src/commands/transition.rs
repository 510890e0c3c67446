use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use blit_harness::names;
use blit_lanes::Progress;
use blit_measure::{Job, KernelFacts, Params, Picture, PixelFormat, Ramp};
use clap::Args;

use crate::pictures::animation::Target;
use crate::pictures::{self, JOBS, Loaded, RawShape};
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
    /// lerp, packed, shift16, float, lookup or stipple. With one picture also scale, step-down, fill or
    /// lookup-fade [default: lerp, or scale with one picture]
    #[arg(long, value_name = "K")]
    kernel: Option<String>,
    /// The number of frames
    #[arg(long, value_name = "N", default_value_t = 32, value_parser = clap::value_parser!(u32).range(2..=100_000))]
    steps: u32,
    /// The pixel format to work in, and that of raw files [default: xrgb8888, or rgb565 for kernels that need 16 bits]
    #[arg(long, value_name = "F", value_parser = names::format)]
    format: Option<PixelFormat>,
    /// The size of raw files
    #[arg(long, value_name = "WxH", value_parser = values::size)]
    size: Option<Size>,
    /// The bytes from one row of a raw input to the next [default: no padding]
    #[arg(long, value_name = "BYTES", requires = "size")]
    pitch: Option<usize>,
    /// Fade from black to the picture
    #[arg(long, conflicts_with = "to")]
    from_black: bool,
}

impl Transition {
    pub fn run(self) -> Result<()> {
        let default =
            if self.to.is_some() { blit_catalogue::facts::LERP } else { blit_catalogue::facts::SCALE };
        let kernel = self.kernel.as_deref().map_or(Ok(default), names::kernel)?;
        let ramp = kernel.ramp.with_context(|| {
            format!("{} has no amount that leads from one picture to another, or to black", kernel.name)
        })?;
        let job = self.job(&kernel)?;
        let inputs: Vec<&Path> = [Some(&*self.from), self.to.as_deref()].into_iter().flatten().collect();
        let raw =
            RawShape { size: self.size, pitch: self.pitch, format: self.format, format_option: "--format" };
        ensure!(
            self.size.is_none() || inputs.iter().any(|path| pictures::is_raw(path, raw)),
            "--size is for raw files. A transition has its first picture's size"
        );

        let from = load(&self.from, raw, job.format, None)?;
        let to = match &self.to {
            Some(path) => load(path, raw, job.format, Some(from.size()))?,
            None => Picture::blank(from.size(), job.source_bytes()),
        };
        let target = Target::new(&self.out, self.steps, &inputs)?;
        let case = job.default_case().context("a job has a case")?;
        let last = self.steps - 1;
        let draw = |index: u32| -> Result<Loaded> {
            let progress = Progress { frame: if self.from_black { last - index } else { index }, last };
            let params = Params { colour: 0, ..Params::new(amount_at(&kernel, ramp, progress)) };
            let mut frame = from.clone();
            frame.apply(case, &to, from.layout.whole(), &params)?;
            Ok(Loaded::new(frame, job.format))
        };
        target.write(from.size(), self.steps, &draw)?;
        Ok(())
    }

    fn job(&self, kernel: &KernelFacts) -> Result<&'static Job> {
        let jobs: Vec<&Job> =
            JOBS.iter().filter(|job| job.kernel.name == kernel.name && job.variant.is_plain()).collect();
        let on = |format: PixelFormat| jobs.iter().copied().find(|job| job.format == format);
        let formats: Vec<&str> = jobs.iter().map(|job| job.format.name()).collect();
        let job = self.format.map_or(on(PixelFormat::Xrgb8888).or(on(PixelFormat::Rgb565)), on);
        let job =
            job.with_context(|| format!("a transition by {} works on {}", kernel.name, formats.join(", ")))?;
        ensure!(
            self.to.is_none() || job.source.is_some(),
            "this kernel has one frame in, so it fades one picture. To cross-fade, use a blend such as lerp"
        );
        Ok(job)
    }
}

fn amount_at(kernel: &KernelFacts, ramp: Ramp, progress: Progress) -> f32 {
    let max = kernel.amount.max;
    match ramp {
        _ if kernel.amount.is_fraction => progress.fraction(),
        Ramp::Rising => progress.level(max) as f32,
        Ramp::Falling => (max - progress.level(max)) as f32,
    }
}

/// With a `size`, the picture is scaled to it.
fn load(path: &Path, raw: RawShape, format: PixelFormat, size: Option<Size>) -> Result<Picture> {
    let params = &Params::new(0.0);
    let mut loaded = pictures::read(path, raw)?;
    loaded.warn_if_alpha_is_lost(path, format, "`blitbench convert --background C` flattens it");
    if let Some(size) = size.filter(|&size| size != loaded.picture.size()) {
        loaded = Loaded::new(pictures::scaled(&loaded.to_image(params)?, size), PixelFormat::Abgr8888);
    }
    loaded.into_format(format, params)
}
