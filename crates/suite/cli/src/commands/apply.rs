use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use blit_harness::names;
use blit_kernels::{Clut, Error};
use blit_measure::reference::Fields;
use blit_measure::{
    AlphaRule, Backend, Case, Job, KernelFacts, Layout, Operation, Params, Picture, PixelFormat, Rect,
    Variant,
};
use clap::Args;

use crate::output;
use crate::pictures::colour::Colour;
use crate::pictures::palette::PaletteOption;
use crate::pictures::{self, JOBS, Loaded, RawShape, alpha, key};
use crate::values::{self, Size};

#[derive(Args)]
#[command(
    after_help = "Files are PNG, BMP, JPEG, .abm, or .raw: bare pixels. With --size, any other input is raw.

Examples:
  blitbench apply lerp a.png b.png -o mix.png --format rgb565 --amount 128
  blitbench apply copy ship.bmp sky.png -o out.png --key '#FF00FF' --at 40,-8
  blitbench apply tint scene.png -o box.png --at 16,320 --src-size 608x140
  blitbench apply scale frame.raw -o dim.raw --format rgb565 --size 640x480 --amount 64"
)]
pub struct Apply {
    /// A kernel from `blitbench list`
    kernel: String,
    /// The source, or the only frame of a kernel with one frame in
    src: PathBuf,
    /// The destination. The output has its size, and the source is clipped to it
    dst: Option<PathBuf>,
    /// The file to write
    #[arg(short, long)]
    out: PathBuf,
    /// The pixel format to work in, and that of raw files [default: xrgb8888, argb8888 if the
    /// destination has alpha, or the kernel's first]
    #[arg(long, value_name = "F", value_parser = names::format)]
    format: Option<PixelFormat>,
    /// The backend to run on [default: the fastest]
    #[arg(long, value_name = "B", value_parser = names::backend)]
    backend: Option<Backend>,
    /// In the kernel's own range [default: half way, or 255 for over and mask]
    #[arg(long, value_name = "X", allow_negative_numbers = true)]
    amount: Option<f32>,
    /// The size of raw files
    #[arg(long, value_name = "WxH", value_parser = values::size)]
    size: Option<Size>,
    /// The bytes from one row of the raw destination to the next [default: no padding]
    #[arg(long, value_name = "BYTES", requires = "size")]
    pitch: Option<usize>,
    /// The source's clear colour: #RRGGBB, or 0x and a pixel of the format
    #[arg(long, value_name = "C", value_parser = Colour::parse)]
    key: Option<Colour>,
    /// The colour of fill and mask [default: black for fill, white for mask]
    #[arg(long, alias = "color", value_name = "C", value_parser = Colour::parse)]
    colour: Option<Colour>,
    /// Where the source's top-left corner goes, or with one frame in, the rectangle's
    #[arg(long, value_name = "X,Y", default_value = "0,0", value_parser = values::position, allow_hyphen_values = true)]
    at: (i32, i32),
    /// The size of a raw source, or with one frame in, of the rectangle to change [default: --size]
    #[arg(long, value_name = "WxH", value_parser = values::size)]
    src_size: Option<Size>,
    /// The table of clut: 65,536 little-endian 16-bit pixel values
    #[arg(long, value_name = "FILE")]
    clut: Option<PathBuf>,
    #[command(flatten)]
    palette: PaletteOption,
}

impl Apply {
    pub fn run(self) -> Result<()> {
        let kernel = names::kernel(&self.kernel)?;
        ensure!(kernel.operation != Operation::Convert, "use `blitbench convert` to convert");
        let jobs: Vec<&Job> = JOBS.iter().filter(|job| job.kernel.name == kernel.name).collect();
        let dst_path = match (jobs[0].source, &self.dst) {
            (None, None) => &self.src,
            (Some(_), Some(dst)) => dst,
            (None, Some(_)) => bail!("{} has one frame in, so it takes one file", kernel.name),
            (Some(_), None) => bail!("{} takes two files: the source, then the destination", kernel.name),
        };
        let inputs = [Some(&*self.src), self.dst.as_deref(), self.clut.as_deref(), self.palette.path()];
        let out = pictures::check_output(&self.out, &inputs.into_iter().flatten().collect::<Vec<&Path>>())?;
        let raw =
            RawShape { size: self.size, pitch: self.pitch, format: self.format, format_option: "--format" };
        let dst = pictures::read(dst_path, raw)?;

        let format = self.format.unwrap_or_else(|| default_format(&jobs, &dst));
        let job = self.job(&kernel, &jobs, format)?;
        let case = self.case(job)?;
        let mut params = self.params(job)?;
        let source_format = job
            .source
            .map(|source| if source == job.format && !source.has_alpha() { format } else { source });
        let src = source_format.map(|source| self.read_source(source, format, raw)).transpose()?;
        let has_raw_input =
            pictures::is_raw(dst_path, raw) || self.src_size.is_none() && pictures::is_raw(&self.src, raw);
        ensure!(
            self.size.is_none() || has_raw_input,
            "--size is for raw files. A picture says its own size, and is never resized"
        );
        ensure!(self.pitch.is_none() || has_raw_input, "--pitch is for raw files");

        self.palette.load(&[&dst].into_iter().chain(&src).collect::<Vec<_>>(), format, &mut params)?;
        if let Some(key) = self.key.filter(|_| self.format.is_none() && format != PixelFormat::Index8) {
            key::check_is_unambiguous(key, src.as_ref().unwrap_or(&dst), &self.src)?;
        }
        if kernel.uses_colour {
            let is_black = kernel.operation == Operation::Fill;
            params.colour = self
                .colour
                .unwrap_or(Colour::Rgb(if is_black { 0 } else { 0xFF_FFFF }))
                .pixel(format, &params)?;
        }
        dst.warn_if_alpha_is_lost(dst_path, format, "A 32-bit --format with alpha keeps it");
        if let Some((src, format)) = src.as_ref().zip(source_format) {
            src.warn_if_alpha_is_lost(&self.src, format, "The kernel `over` draws a source by its alpha");
        }

        let twins = self.alpha_twins(job, format, [Some(&dst), src.as_ref()], raw);
        // A rule for alpha starts from straight colours.
        let working = twins.map_or(format, |[straight, _]| straight);
        let source_format = source_format.map(|source| if source == format { working } else { source });
        let mut keyed = |input: Loaded, format: PixelFormat| -> Result<Picture> {
            let Some(key) = self.key else { return input.into_format(format, &params) };
            let (picture, value) = key::keyed_picture(key, input, format, &params, &self.src)?;
            params.key = value;
            Ok(picture)
        };
        let (src, mut frame) = match src.zip(source_format) {
            Some((src, source_format)) => {
                (Some(keyed(src, source_format)?), dst.into_format(working, &params)?)
            }
            None => (None, keyed(dst, working)?),
        };
        if format == PixelFormat::Index8 && job.format != format {
            ensure!(
                self.at == (0, 0) && self.src_size.is_none(),
                "a palette fade changes the whole picture, so it takes no --at or --src-size"
            );
            fade_palette(case, &mut params)?;
        } else {
            frame = self.draw(job, twins, src.as_ref(), &frame, &params)?;
        }
        let frame = Loaded::new(frame, working).into_format(format, &params)?;
        pictures::write(&out, Loaded::new(frame, format), &params)?;
        Ok(())
    }

    /// The formats in which to follow the kernel's rule for alpha, if that needs more than running it.
    /// It tells the user where a picture's alpha is not honoured.
    fn alpha_twins(
        &self,
        job: &Job,
        format: PixelFormat,
        inputs: [Option<&Loaded>; 2],
        raw: RawShape,
    ) -> Option<[PixelFormat; 2]> {
        let KernelFacts { name, alpha_rule, .. } = job.kernel;
        let twins = alpha::twins(format)?;
        let is_raw = [Some(&self.src), self.dst.as_ref()]
            .into_iter()
            .flatten()
            .all(|path| pictures::is_raw(path, raw));
        let shows_through = inputs.map(|input| input.is_some_and(Loaded::has_transparency));
        match alpha_rule {
            // A fade of premultiplied colours could raise them above their alpha.
            AlphaRule::Native => {
                return (!is_raw && job.format != format && job.source.is_none()).then_some(twins);
            }
            AlphaRule::Replace if shows_through[0] => {
                output::warn(format_args!("{name} replaces the destination's own alpha"))
            }
            AlphaRule::Replace => {}
            _ if !is_raw => return Some(twins),
            AlphaRule::Cut if shows_through[0] => {
                output::warn(format_args!("on a raw frame, {name} makes all other pixels opaque"))
            }
            AlphaRule::Mix if format.is_premultiplied() => {}
            _ if shows_through.contains(&true) => {
                output::warn(format_args!("on raw frames, {name} treats alpha as it does a spare byte"))
            }
            _ => {}
        }
        None
    }

    fn draw(
        &self,
        job: &Job,
        twins: Option<[PixelFormat; 2]>,
        src: Option<&Picture>,
        dst: &Picture,
        params: &Params,
    ) -> Result<Picture> {
        let (placed, rect) = self.place(src, dst.size());
        if rect.width == 0 {
            output::warn(format_args!("at {},{} nothing lands on the destination", self.at.0, self.at.1));
        }
        let run = |job: &Job, src: &Picture, dst: &Picture| -> Result<Picture> {
            let mut out = dst.clone();
            out.apply(self.case(job)?, src, rect, params)?;
            Ok(out)
        };
        let out = run(job, &placed, dst)?;
        let Some(twins) = twins else { return Ok(out) };
        // Premultiplied colours could match a key by chance.
        let is_unkeyed = |other: &&Job| {
            (other.kernel.name, other.format, other.variant) == (job.kernel.name, job.format, Variant::PLAIN)
        };
        let unkeyed = JOBS.iter().find(is_unkeyed).unwrap_or(job);
        alpha::honouring(job.kernel.alpha_rule, twins, [&placed, dst], out, &|src, dst| {
            run(unkeyed, src, dst)
        })
    }

    /// A raw source with a size of its own has tight rows. One that shares `--size` and the format shares `--pitch` too.
    fn read_source(&self, source: PixelFormat, format: PixelFormat, raw: RawShape) -> Result<Loaded> {
        let raw = RawShape {
            size: self.src_size.or(self.size),
            pitch: self.pitch.filter(|_| self.src_size.is_none() && source == format),
            format: if source == format { self.format } else { Some(source) },
            ..raw
        };
        let is_sized = self.src_size.is_none() || pictures::is_raw(&self.src, raw);
        ensure!(is_sized, "--src-size is for a raw source, and {} says its own size", self.src.display());
        pictures::read(&self.src, raw)
    }

    fn job<'a>(&self, kernel: &KernelFacts, jobs: &[&'a Job], format: PixelFormat) -> Result<&'a Job> {
        let name = kernel.name;
        ensure!(self.key.is_some() || !kernel.uses_key, "{name} needs --key");
        let has = |variant: Variant| jobs.iter().any(|job| job.variant == variant);
        let is_keyed = self.key.is_some() && !kernel.uses_key;
        ensure!(!is_keyed || has(Variant::KEYED), "{name} takes no --key");
        let on = |format: PixelFormat| {
            let variant = match is_keyed {
                true => Variant::KEYED,
                false if format.has_alpha() && has(Variant::LAYERED) => Variant::LAYERED,
                false if self.amount.is_some() && has(Variant::OPACITY) => Variant::OPACITY,
                false => Variant::PLAIN,
            };
            // The kernels on 32 bits serve any layout of four bytes with the same order of colours.
            let stand_in = match format {
                _ if kernel.operation == Operation::OverPremultiplied => format,
                PixelFormat::Argb8888 | PixelFormat::Argb8888Premul => PixelFormat::Xrgb8888,
                PixelFormat::Abgr8888 | PixelFormat::Abgr8888Premul => PixelFormat::Xbgr8888,
                PixelFormat::Index8 if kernel.operation == Operation::PaletteFade => PixelFormat::Xrgb8888,
                _ => format,
            };
            let find = |format: PixelFormat| {
                jobs.iter().copied().find(|job| job.variant == variant && job.format == format)
            };
            find(format).or_else(|| find(stand_in))
        };
        on(format).with_context(|| {
            let taken = PixelFormat::ALL.iter().filter(|&&format| on(format).is_some());
            let names: Vec<&str> = taken.map(|format| format.name()).collect();
            format!("{name} does not work on {format}. It takes {}", names.join(", "))
        })
    }

    fn case<'a>(&self, job: &'a Job) -> Result<&'a Case> {
        let Some(backend) = self.backend else { return job.default_case().context("the job has no backend") };
        ensure!(backend.is_available(), Error::BackendUnavailable(backend.name()));
        Ok(job
            .cases
            .iter()
            .find(|case| case.backend == backend.name())
            .ok_or(Error::BackendUnsupported(backend.name()))?)
    }

    fn params(&self, job: &Job) -> Result<Params> {
        let kernel = job.kernel;
        let (name, levels) = (kernel.name, kernel.amount);
        let mut params = Params::new(match self.amount {
            Some(amount) => kernel.accept_amount(amount)?,
            None if levels.is_fraction => 0.5,
            None if levels.timed == levels.max => levels.at(levels.max),
            None => levels.at(levels.max.div_ceil(2)),
        });
        ensure!(self.colour.is_none() || kernel.uses_colour, "{name} takes no --colour");
        match &self.clut {
            None => ensure!(kernel.clut.is_empty(), "{name} needs --clut FILE"),
            Some(path) => {
                ensure!(!kernel.clut.is_empty(), "{name} takes no --clut");
                let bytes = std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
                let expected = 2 * Clut::ENTRIES;
                ensure!(
                    bytes.len() == expected,
                    "{}: expected {expected} bytes, found {}",
                    path.display(),
                    bytes.len()
                );
                params.clut = bytes.as_chunks().0.iter().copied().map(u16::from_le_bytes).collect();
            }
        }
        Ok(params)
    }

    /// The source moved into a frame of the destination's size, and the rectangle that it covers there.
    fn place(&self, src: Option<&Picture>, room: Size) -> (Picture, Rect) {
        let size = src.map(Picture::size).or(self.src_size).unwrap_or(room);
        let clip = blit_pixels::Clip::new(size, self.at, room);
        let mut placed = Picture::blank(room, src.map_or(0, |src| src.layout.pixel_bytes));
        if let Some(src) = src {
            for row in 0..clip.dst.height {
                let to = placed.layout.span(clip.dst, clip.dst.y + row);
                placed.bytes[to].copy_from_slice(&src.bytes[src.layout.span(clip.src, clip.src.y + row)]);
            }
        }
        (placed, clip.dst)
    }
}

/// The format that keeps what the destination holds, of those that the kernel takes.
fn default_format(jobs: &[&Job], dst: &Loaded) -> PixelFormat {
    let takes = |format: PixelFormat| jobs.iter().any(|job| job.format == format && job.variant.is_plain());
    match jobs[0].kernel.operation {
        Operation::OverPremultiplied => PixelFormat::Argb8888Premul,
        Operation::PaletteFade if dst.indexed.is_some() && !dst.has_transparency() => PixelFormat::Index8,
        _ if !takes(PixelFormat::Xrgb8888) => jobs[0].format,
        _ if dst.has_transparency() => PixelFormat::Argb8888,
        _ => PixelFormat::Xrgb8888,
    }
}

fn fade_palette(case: &Case, params: &mut Params) -> Result<()> {
    let (colours, fields) = (&params.palette, Fields::of(PixelFormat::Xrgb8888));
    let layout = Layout::tight((colours.len() as u32, 1), fields.bytes);
    let mut entries = Picture::from_fn(layout, &fields, |index, _| colours[index as usize]);
    entries.apply(case, &Picture::default(), layout.whole(), params)?;
    params.palette = entries.bytes.chunks(fields.bytes).map(|entry| fields.read(entry)).collect();
    Ok(())
}
