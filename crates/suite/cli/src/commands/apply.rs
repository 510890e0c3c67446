use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use blit_catalogue::reference::Fields;
use blit_catalogue::{Backend, Case, Job, Kernel, Layout, Params, PixelFormat, Rect};
use blit_harness::names;
use blit_harness::picture::Picture;
use blit_harness::table::unique;
use blit_kernels::{Clut, Error};
use clap::Args;

use crate::Verdict;
use crate::pictures::palette::PaletteOption;
use crate::pictures::{self, Loaded, RawShape};
use crate::values::{self, Colour, Size};

#[derive(Args)]
#[command(after_help = "Files are PNG, BMP, JPEG, .abm, or .raw: bare pixels in tight rows.

Examples:
  blitbench apply lerp a.png b.png -o mix.png --format rgb565 --amount 128
  blitbench apply copy ship.bmp sky.png -o out.png --key '#FF00FF' --at 40,-8
  blitbench apply tint scene.png -o box.png --at 16,320 --src-size 608x140
  blitbench apply scale frame.raw -o dim.raw --format rgb565 --size 640x480 --amount 64")]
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
    /// The pixel format to work in, and that of raw files [default: xrgb8888, or the kernel's first]
    #[arg(long, value_name = "F", value_parser = names::format)]
    format: Option<PixelFormat>,
    /// The backend to run on [default: the fastest]
    #[arg(long, value_name = "B", value_parser = names::backend)]
    backend: Option<Backend>,
    /// In the kernel's own range [default: half way, or 255 for over]
    #[arg(long, value_name = "X", allow_negative_numbers = true)]
    amount: Option<f32>,
    /// The size of raw files
    #[arg(long, value_name = "WxH", value_parser = values::size)]
    size: Option<Size>,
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
    pub fn run(self) -> Result<Verdict> {
        let jobs = blit_catalogue::jobs();
        let kernel = names::kernel(&self.kernel, &jobs)?;
        ensure!(kernel.name != "convert", "use `blitbench convert` to convert");
        let (job, format) = self.job(kernel, &jobs)?;
        let (case, mut params) = (self.case(job)?, self.params(kernel)?);
        let source_format = job.source.map(|source| if source == job.format { format } else { source });

        let raw = RawShape { size: self.size, format: self.format, format_option: "--format" };
        let (src, dst) = match (source_format, &self.dst) {
            (None, None) => (None, pictures::read(&self.src, raw)?),
            (Some(source), Some(dst)) => {
                let format = if source == format { self.format } else { Some(source) };
                let src =
                    pictures::read(&self.src, RawShape { size: self.src_size.or(self.size), format, ..raw })?;
                (Some(src), pictures::read(dst, raw)?)
            }
            (None, Some(_)) => bail!("{} has one frame in, so it takes one file", kernel.name),
            (Some(_), None) => bail!("{} takes two files: the source, then the destination", kernel.name),
        };
        self.palette.load(&src.iter().chain([&dst]).collect::<Vec<_>>(), format, &mut params)?;
        if let Some(key) = self.key {
            params.key = key.pixel(format, &params)?;
        }
        if kernel.uses_colour {
            let default = Colour::Rgb(if job.source.is_some() { 0xFF_FFFF } else { 0 });
            params.colour = self.colour.unwrap_or(default).pixel(format, &params)?;
        }

        let mut frame = dst.into_format(format, &params)?;
        let src = src.zip(source_format).map(|(src, format)| src.into_format(format, &params)).transpose()?;
        if format == PixelFormat::Index8 && job.format != format {
            fade_palette(case, &mut params)?;
        } else {
            let (placed, rect) = self.place(src.as_ref(), frame.size());
            frame.apply(case, &placed, rect, &params)?;
        }
        pictures::write(&self.out, Loaded::new(frame, format), &params)?;
        Ok(Verdict::Passed)
    }

    /// The job to run, and the format that the user sees.
    fn job<'a>(&self, kernel: Kernel, jobs: &'a [Job]) -> Result<(&'a Job, PixelFormat)> {
        let name = kernel.name;
        ensure!(self.key.is_some() || !kernel.uses_key, "{name} needs --key");
        let variant = if self.key.is_some() && !kernel.uses_key { "keyed" } else { "" };
        let jobs: Vec<&Job> =
            jobs.iter().filter(|job| job.kernel.name == name && job.variant == variant).collect();
        let first = jobs.first().with_context(|| format!("{name} takes no --key"))?;
        let of_format = |format: PixelFormat| jobs.iter().copied().find(|job| job.format == format);
        let format = self.format.unwrap_or(match of_format(PixelFormat::Xrgb8888) {
            Some(job) if !first.format.has_alpha() => job.format,
            _ => first.format,
        });
        // The kernels on 32 bits serve any layout of four bytes with the same order of colours.
        let stand_in = match format {
            PixelFormat::Argb8888 | PixelFormat::Argb8888Premul if !first.format.has_alpha() => {
                PixelFormat::Xrgb8888
            }
            PixelFormat::Abgr8888 | PixelFormat::Abgr8888Premul if !first.format.has_alpha() => {
                PixelFormat::Xbgr8888
            }
            PixelFormat::Index8 if name == "palette-fade" => PixelFormat::Xrgb8888,
            _ => format,
        };
        let formats = unique(jobs.iter().map(|job| job.format.name())).join(", ");
        Ok((
            of_format(stand_in)
                .with_context(|| format!("{name} does not work on {format}. It takes {formats}"))?,
            format,
        ))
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

    fn params(&self, kernel: Kernel) -> Result<Params> {
        let (name, levels) = (kernel.name, kernel.amount);
        let mut params = Params::new(match self.amount {
            Some(amount) => kernel.accept_amount(amount)?,
            None if levels.is_fraction => 0.5,
            None if levels.timed == levels.max => levels.at(levels.max),
            None => levels.at(levels.max.div_ceil(2)),
        });
        ensure!(self.colour.is_none() || kernel.uses_colour, "{name} takes no --colour");
        match &self.clut {
            None => ensure!(name != "clut", "clut needs --clut FILE"),
            Some(path) => {
                ensure!(name == "clut", "{name} takes no --clut");
                let bytes = std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
                let expected = 2 * Clut::ENTRIES;
                ensure!(
                    bytes.len() == expected,
                    "{}: expected {expected} bytes, found {}",
                    path.display(),
                    bytes.len()
                );
                Arc::make_mut(&mut params.tables).clut =
                    bytes.as_chunks().0.iter().copied().map(u16::from_le_bytes).collect();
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

fn fade_palette(case: &Case, params: &mut Params) -> Result<()> {
    let (colours, fields) = (&params.tables.palette, Fields::of(PixelFormat::Xrgb8888));
    let layout = Layout::tight((colours.len() as u32, 1), fields.bytes);
    let mut entries = Picture::from_fn(layout, &fields, |index, _| colours[index as usize]);
    entries.apply(case, &Picture::default(), layout.whole(), params)?;
    Arc::make_mut(&mut params.tables).palette =
        entries.bytes.chunks(fields.bytes).map(|entry| fields.read(entry)).collect();
    Ok(())
}
