use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use blit_catalogue::facts::{DIM, FILL, LERP};
use blit_host::names;
use blit_lanes::Progress;
use blit_measure::{Job, KernelFacts, Params, Picture, PixelFormat, Ramp};
use clap::Args;

use crate::pictures::animation::Target;
use crate::pictures::loss::Losses;
use crate::pictures::{self, Loaded, RawShape};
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
    /// lerp, packed, shift16, float, lookup or stipple. With one picture also dim, scale, step-down, fill or
    /// lookup-fade [default: lerp, or dim with one picture]
    #[arg(long, value_name = "K")]
    kernel: Option<String>,
    /// The number of frames
    #[arg(long, value_name = "N", default_value_t = 32, value_parser = clap::value_parser!(u32).range(2..=100_000))]
    steps: u32,
    /// The pixel format to work in, and that of raw files [default: xrgb8888, argb8888 if a picture has transparency,
    /// or rgb565 for kernels that need 16 bits]
    #[arg(long, value_name = "F", value_parser = names::format)]
    format: Option<PixelFormat>,
    /// The size of raw files
    #[arg(long, value_name = "WxH", value_parser = values::size)]
    size: Option<Size>,
    /// The bytes from one row of a raw input to the next [default: no padding]
    #[arg(long, value_name = "BYTES", requires = "size")]
    pitch: Option<usize>,
    /// The bytes to skip before the pixels of a raw input, such as a header
    #[arg(long, value_name = "BYTES", requires = "size")]
    offset: Option<usize>,
    /// Fade from black to the picture
    #[arg(long, conflicts_with = "to")]
    from_black: bool,
    #[command(flatten)]
    losses: Losses,
}

impl Transition {
    pub fn run(self) -> Result<()> {
        let default = if self.to.is_some() { LERP } else { DIM };
        let kernel = self.kernel.as_deref().map_or(Ok(default), names::kernel)?;
        let inputs: Vec<&Path> = [Some(&*self.from), self.to.as_deref()].into_iter().flatten().collect();
        let raw = RawShape {
            size: self.size,
            pitch: self.pitch,
            offset: self.offset,
            format: self.format,
            format_option: "--format",
        };
        ensure!(
            self.size.is_none() || inputs.iter().any(|path| pictures::is_raw(path, raw)),
            "--size is for raw files. A transition has its first picture's size"
        );
        let loaded: Vec<Loaded> =
            inputs.iter().map(|path| self.losses.read(path, raw)).collect::<Result<_>>()?;
        let has_transparency = loaded.iter().any(Loaded::has_transparency);
        let job = self.job(&kernel, has_transparency && !self.losses.drop_alpha)?;
        if has_transparency
            && job.format.has_alpha()
            && ["jpg", "jpeg"].iter().any(|kind| pictures::has_extension(&self.out, kind))
        {
            self.losses.allow_dropping_alpha("a picture has transparency, which a JPEG cannot hold")?;
        }

        let (size, params) = (loaded[0].picture.size(), &Params::new(0.0));
        let profile = loaded[0].profile.clone();
        let mut frames = inputs.iter().zip(loaded).map(|(path, picture)| {
            self.losses.check_alpha_is_kept(&picture, path, job.format, params)?;
            Ok::<_, anyhow::Error>(Loaded::new(
                fitted(picture, size)?.into_format(job.format, params)?,
                job.format,
            ))
        });
        let from = Loaded { profile, ..frames.next().context("a transition has a first picture")?? };
        let to = match frames.next() {
            Some(to) => to?.picture,
            None if job.source.is_some() && job.format.has_alpha() => in_black(&from)?,
            None => Picture::blank(size, job.source_bytes()),
        };
        let target = Target::new(&self.out, self.steps, &inputs)?;
        let case = job.default_case().context("a job has a case")?;
        let last = self.steps - 1;
        let draw = |index: u32| -> Result<Loaded> {
            let progress = Progress { frame: if self.from_black { last - index } else { index }, last };
            let params = Params { colour: 0, ..Params::new(amount_at(&job.kernel, progress)) };
            let mut frame = from.clone();
            frame.picture.apply(case, &to, from.picture.layout.whole(), &params)?;
            Ok(frame)
        };
        target.write(self.steps, &draw, self.losses)
    }

    fn job(&self, kernel: &KernelFacts, wants_alpha: bool) -> Result<&'static Job> {
        let name = kernel.name;
        ensure!(
            kernel.ramp.is_some(),
            "{name} has no amount that leads from one picture to another, or to black"
        );
        // Painting black would make a layer opaque. On a screen the two have the same bits.
        let jobs = pictures::basic_jobs(if name == FILL.name { DIM.name } else { name }, false);
        let on = |format: PixelFormat| jobs.iter().copied().find(|job| job.format == format);
        let widest = if wants_alpha { PixelFormat::Argb8888 } else { PixelFormat::Xrgb8888 };
        let job = self.format.map_or(on(widest).or(on(PixelFormat::Rgb565)), on).with_context(|| {
            let formats: Vec<&str> = jobs.iter().map(|job| job.format.name()).collect();
            format!("a transition by {name} works on {}", formats.join(", "))
        })?;
        ensure!(
            self.to.is_none() || job.source.is_some(),
            "this kernel has one frame in, so it fades one picture. To cross-fade, use a blend such as lerp"
        );
        Ok(job)
    }
}

fn amount_at(kernel: &KernelFacts, progress: Progress) -> f32 {
    let max = kernel.amount.max;
    match kernel.ramp {
        _ if kernel.amount.is_fraction => progress.fraction(),
        Some(Ramp::Falling) => (max - progress.level(max)) as f32,
        _ => progress.level(max) as f32,
    }
}

fn fitted(picture: Loaded, size: Size) -> Result<Loaded> {
    if picture.picture.size() == size {
        return Ok(picture);
    }
    Ok(Loaded::new(pictures::scaled(&picture.to_image(&Params::new(0.0))?, size)?, PixelFormat::Abgr8888))
}

/// The end of a layer's fade to black, which has the layer's alpha.
fn in_black(layer: &Loaded) -> Result<Picture> {
    let dim = pictures::basic_jobs(DIM.name, false).into_iter().find(|job| job.format == layer.format);
    let (case, mut black) =
        (dim.and_then(Job::default_case).context("dim takes every layer")?, layer.picture.clone());
    black.apply(case, &Picture::default(), black.layout.whole(), &Params::new(0.0))?;
    Ok(black)
}
