//! Which job a blit is, and with what parameters.

use core::fmt;

use super::blit::{Arguments, COPY_BITS};
use super::{Blit, Image};
use crate::prelude::*;
use crate::reference::Fields;
use crate::{Id, Job, Params, PixelFormat, Variant};

/// What decides a blit's job.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Request<'a> {
    pub kernel: &'a str,
    pub source: Option<PixelFormat>,
    pub format: PixelFormat,
    /// Without the parts that follow from the formats and the amount.
    pub variant: Variant,
    /// Whether the amount is 255, for which a job needs none.
    pub is_full: bool,
    /// Whether the edge of its rectangle cuts a zoomed pixel.
    pub cuts_pixels: bool,
}

fn has_spare_bits(format: PixelFormat) -> bool {
    let fields = Fields::of(format);
    !fields.has_alpha && fields.top.bits > 0
}

impl Blit {
    pub(super) fn request(&self, format: PixelFormat) -> Request<'_> {
        use PixelFormat::*;
        let (arguments, source) = (&self.arguments, self.sources.pixels.as_ref().map(Image::format));
        let Arguments { size, moves, cut_off, .. } = *arguments;
        let copy_keeps_bits =
            !matches!(format, Rgb555 | Bgr555 | Argb4444 | Argb1555 | A8 | Rgba8888 | Bgra8888);
        let kernel = match &*arguments.kernel {
            COPY_BITS if copy_keeps_bits && moves == (0, 1) => "copy",
            kernel => kernel,
        };
        let is_paint = arguments.paint_colour.is_some();
        // The kernels of these names change a spare bit, which a paint keeps.
        let differs_from_kernel =
            matches!(kernel, "add" | "multiply") && source == Some(format) && has_spare_bits(format);
        Request {
            kernel,
            source,
            format,
            variant: Variant {
                is_keyed: arguments.key.is_some(),
                is_prepared: arguments.is_prepared,
                is_mirrored: arguments.is_mirrored,
                is_modulated: arguments.modulate.is_some(),
                is_recoloured: arguments.recolour.is_some(),
                is_masked: self.sources.alphas.is_some(),
                packed_bits: arguments.coverage_bits,
                is_painted: is_paint && differs_from_kernel,
                moves,
                is_solid: is_paint && source.is_none(),
                is_dithered: arguments.is_dithered,
                ..Variant::PLAIN
            },
            is_full: arguments.amount == 255.0,
            cuts_pixels: cut_off != (0, 0) || size.0 % moves.1 != 0 || size.1 % moves.1 != 0,
        }
    }

    pub(super) fn params(&self, job: &Job) -> Params {
        let (arguments, usual) = (&self.arguments, job.timed_params());
        let (recolour, strength) = arguments.recolour.unwrap_or_default();
        // An index past the last colour shows black.
        let whole = |row: &Image| {
            (0..256).map(|x| if x < row.size().0 { row.pixel(x, 0) } else { 0xFF00_0000 }).collect()
        };
        Params {
            amount: if job.kernel.amount.exists() { arguments.amount } else { 0.0 },
            key: arguments.key.unwrap_or(0),
            colour: arguments.colour,
            modulate: arguments.modulate.unwrap_or([255; 3]),
            recolour,
            strength,
            paint_colour: arguments.paint_colour.unwrap_or([255; 3]),
            distance: arguments.distance,
            palette: self.sources.palette.as_ref().map_or(usual.palette, whole),
            clut: usual.clut,
        }
    }
}

impl Request<'_> {
    pub fn is_met_by(&self, job: &Job) -> bool {
        let asked = Variant {
            is_keyed: job.uses_key(),
            is_layered: false,
            has_opacity: false,
            from: None,
            by: None,
            is_zoomed: false,
            moves: (job.degrees(), job.zoom()),
            is_painted: job.variant.is_painted && !job.moves(),
            ..job.variant
        };
        (job.source_as_it_lies(), job.format, asked) == (self.source, self.format, self.variant)
            && (self.is_full || job.kernel.amount.exists())
            && if job.moves() { self.is_moved_by(job) } else { job.kernel.name == self.kernel }
    }

    /// The listed rotations and zooms are paints, but for those on `xrgb8888` that are not named so.
    fn is_moved_by(&self, job: &Job) -> bool {
        let copies_spare_bits = job.format == PixelFormat::Xrgb8888 && !job.variant.is_painted;
        let has_same_bits = match self.kernel {
            "over" => !copies_spare_bits,
            COPY_BITS => {
                self.source == Some(self.format) && (copies_spare_bits || !has_spare_bits(self.format))
            }
            _ => false,
        };
        has_same_bits && !self.cuts_pixels
    }
}

impl fmt::Display for Request<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let variant = Variant { from: self.source, ..self.variant }.to_string();
        let id = Id { kernel: self.kernel, format: self.format.name(), backend: "", variant: &variant };
        write!(f, "{id}{}", if self.is_full { "" } else { " with an amount" })
    }
}
