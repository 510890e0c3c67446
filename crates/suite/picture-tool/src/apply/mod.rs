mod choice;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use blit_host::names;
use blit_kernels::Clut;
use blit_measure::reference::Fields;
use blit_measure::{Backend, Case, Job, KernelFacts, Layout, Operation, Params, Picture, PixelFormat, Rect};
use clap::Args;

use crate::pictures::colour::Colour;
use crate::pictures::key::{self, Key};
use crate::pictures::loss::Losses;
use crate::pictures::moves::Moves;
use crate::pictures::palette::{self, PaletteOption};
use crate::pictures::{self, Loaded, RawShape};
use crate::values::{self, Size};
use blit_report::messages;

#[derive(Args)]
#[command(
    after_help = "Files are PNG, BMP, JPEG, .abm, or .raw: bare pixels. With --size, any other input is raw.

Examples:
  blitbench apply lerp a.png b.png -o mix.png --format rgb565 --amount 128
  blitbench apply copy ship.bmp sky.png -o out.png --key '#FF00FF' --at 40,-8
  blitbench apply add glow.png night.png -o out.png --amount 200 --modulate '#FF8000' --mirror
  blitbench apply tint scene.png -o box.png --at 16,320 --src-size 608x140
  blitbench apply dim frame.raw -o dim.raw --format rgb565 --size 640x480 --amount 64"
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
    /// result has transparency, or the kernel's first]
    #[arg(long, value_name = "F", value_parser = names::format)]
    format: Option<PixelFormat>,
    /// The backend to run on [default: the fastest]
    #[arg(long, value_name = "B", value_parser = names::backend)]
    backend: Option<Backend>,
    /// In the kernel's own range [default: half way, or 255 for the opacity of a mode or of mask]
    #[arg(long, value_name = "X", allow_negative_numbers = true)]
    amount: Option<f32>,
    /// The size of raw files
    #[arg(long, value_name = "WxH", value_parser = values::size)]
    size: Option<Size>,
    /// The bytes to skip before the pixels of the raw destination, such as a header
    #[arg(long, value_name = "BYTES", requires = "size")]
    offset: Option<usize>,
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
    /// The format of a mode's raw source [default: argb8888 for over, or else --format]
    #[arg(long, value_name = "F", value_parser = names::format)]
    src_format: Option<PixelFormat>,
    #[command(flatten)]
    moves: Moves,
    /// Multiply a mode's source by this colour
    #[arg(long, value_name = "C", value_parser = Colour::parse)]
    modulate: Option<Colour>,
    /// Move the colours of a mode's source towards this one
    #[arg(long, alias = "recolor", value_name = "C", value_parser = Colour::parse)]
    recolour: Option<Colour>,
    /// How far --recolour moves them, from 0 to 255 [default: 255]
    #[arg(long, value_name = "N", requires = "recolour")]
    strength: Option<u8>,
    /// The table of clut: 65,536 little-endian 16-bit pixel values
    #[arg(long, value_name = "FILE")]
    clut: Option<PathBuf>,
    #[command(flatten)]
    palette: PaletteOption,
    #[command(flatten)]
    losses: Losses,
}

impl Apply {
    pub fn run(self) -> Result<()> {
        let kernel = names::kernel(&self.kernel)?;
        self.check_options(&kernel)?;
        let dst_path = self.dst.as_deref().unwrap_or(&self.src);
        let inputs = [Some(&*self.src), self.dst.as_deref(), self.clut.as_deref(), self.palette.path()];
        let out = pictures::check_output(&self.out, &inputs.into_iter().flatten().collect::<Vec<&Path>>())?;
        let raw = RawShape {
            size: self.size,
            pitch: self.pitch,
            offset: self.offset,
            format: self.format,
            format_option: "--format",
        };
        let dst = self.losses.read(dst_path, raw)?;
        let src = self.dst.as_ref().map(|_| self.read_source(&kernel, raw)).transpose()?;
        let has_raw_input =
            pictures::is_raw(dst_path, raw) || self.src_size.is_none() && pictures::is_raw(&self.src, raw);
        ensure!(
            self.size.is_none() || has_raw_input,
            "--size is for raw files. A picture says its own size, and is never resized"
        );
        ensure!(
            self.pitch.or(self.offset).is_none() || has_raw_input,
            "--pitch and --offset are for raw files"
        );

        let format = self.format.unwrap_or_else(|| self.default_format(&kernel, src.as_ref(), &dst));
        let job = self.job(&kernel, src.as_ref(), format)?;
        let mut params = self.params(&job)?;
        self.palette.load(&[&dst].into_iter().chain(&src).collect::<Vec<_>>(), format, &mut params)?;
        self.add_colours(&job, format, &mut params)?;
        self.losses.check_alpha_is_kept(&dst, dst_path, format, &params)?;
        if kernel.name == blit_catalogue::facts::LOOKUP8.name && palette::has_transparency(&params) {
            self.losses.allow_dropping_alpha("the palette has transparency, which lookup8 cannot blend")?;
        }

        let profile = dst.profile.clone();
        let frame = match src.zip(job.source) {
            Some((src, source)) => {
                self.losses.check_alpha_is_kept(&src, &self.src, source, &params)?;
                let src = match self.key(&src, format)? {
                    Some(key) => {
                        let (picture, value) = key.keyed_picture(src, source, &params)?;
                        params.key = value;
                        picture
                    }
                    None => src.into_format(source, &params)?,
                };
                self.draw(&job, Some(&src), dst.into_format(format, &params)?, &params)?
            }
            None => self.change(&job, dst, format, raw, &mut params)?,
        };
        pictures::write(&out, Loaded { profile, ..Loaded::new(frame, format) }, &params, self.losses)
    }

    fn key(&self, input: &Loaded, format: PixelFormat) -> Result<Option<Key<'_>>> {
        let Some(colour) = self.key else { return Ok(None) };
        if self.format.is_none() && format != PixelFormat::Index8 {
            key::check_is_unambiguous(colour, input, &self.src)?;
        }
        let is_raw = pictures::is_raw(
            &self.src,
            RawShape { size: self.src_size.or(self.size), ..RawShape::default() },
        );
        Ok(Some(Key { colour, format: if is_raw { input.format } else { format }, path: &self.src }))
    }

    /// Runs a kernel that has one frame in.
    fn change(
        &self,
        job: &Job,
        input: Loaded,
        format: PixelFormat,
        raw: RawShape,
        params: &mut Params,
    ) -> Result<Picture> {
        if format == PixelFormat::Index8 {
            ensure!(
                self.at == (0, 0) && self.src_size.is_none(),
                "a palette fade changes the whole picture, so it takes no --at or --src-size"
            );
            ensure!(
                !pictures::has_extension(&self.out, "raw"),
                "a palette fade changes no index, and {} cannot hold a palette. Give --out a PNG or a BMP",
                self.out.display()
            );
            let indices = input.into_format(format, params)?;
            fade_palette(self.case(job)?, params)?;
            return Ok(indices);
        }
        let Some(key) = self.key(&input, format)? else {
            return self.draw(job, None, input.into_format(format, params)?, params);
        };
        if pictures::is_raw(&self.src, raw) {
            let (frame, value) = key.keyed_picture(input, format, params)?;
            params.key = value;
            return self.draw(job, None, frame, params);
        }
        // The kernel makes every other pixel opaque, and a picture would lose its own alpha.
        let (mut frame, cut) =
            (input.clone().into_format(format, params)?, key.made_clear(input, format, params)?);
        let copy = choice::listed_job(blit_catalogue::facts::COPY.name, false, format)?;
        frame.apply(self.case(copy)?, &cut, self.place(None, cut.size())?.1, params)?;
        Ok(frame)
    }

    fn draw(&self, job: &Job, src: Option<&Picture>, mut frame: Picture, params: &Params) -> Result<Picture> {
        let (placed, rect) = self.place(src, frame.size())?;
        frame.apply(self.case(job)?, &placed, rect, params)?;
        Ok(frame)
    }

    /// A raw source with a size of its own has tight rows. One that shares `--size` and the format shares `--pitch` and `--offset` too.
    fn read_source(&self, kernel: &KernelFacts, raw: RawShape) -> Result<Loaded> {
        let format = self.src_format.or(choice::fixed_source(kernel)).or(self.format);
        let raw = RawShape {
            size: self.src_size.or(self.size),
            pitch: self.pitch.filter(|_| self.src_size.is_none() && format == self.format),
            offset: self.offset.filter(|_| self.src_size.is_none() && format == self.format),
            format,
            ..raw
        };
        for (option, is_given) in
            [("--src-size", self.src_size.is_some()), ("--src-format", self.src_format.is_some())]
        {
            let file = self.src.display();
            ensure!(
                !is_given || pictures::is_raw(&self.src, raw),
                "{option} is for a raw source, and {file} says its own size and format"
            );
        }
        self.losses.read(&self.src, raw)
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

    /// A colour in hex is a pixel of `format`.
    fn add_colours(&self, job: &Job, format: PixelFormat, params: &mut Params) -> Result<()> {
        if job.kernel.uses_colour {
            let default = Colour::Rgb(if job.kernel.operation == Operation::Fill { 0 } else { 0xFF_FFFF });
            params.colour = match self.colour.unwrap_or(default) {
                Colour::Rgb(rgb) => format.hex(rgb),
                pixel => pixel.pixel(format, params)?,
            };
        }
        if let Some(colour) = self.modulate {
            params.modulate = colour.rgb(format, params)?;
        }
        if let Some(colour) = self.recolour {
            (params.recolour, params.strength) = (colour.rgb(format, params)?, self.strength.unwrap_or(255));
        }
        Ok(())
    }

    /// The source moved into a frame of the destination's size, and the rectangle that it covers there.
    fn place(&self, src: Option<&Picture>, room: Size) -> Result<(Picture, Rect)> {
        let size = self.moves.size_of(src.map(Picture::size).or(self.src_size).unwrap_or(room))?;
        let covered = Rect::clipped(self.at, size, room);
        if covered.width == 0 {
            messages::warn(format_args!("at {},{} nothing lands on the destination", self.at.0, self.at.1));
        }
        let placed = src.map_or(Ok(Picture::blank(room, 0)), |src| self.moves.drawn(src, self.at, room))?;
        Ok((placed, covered))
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
