//! Two ops over a list of short runs, with one dispatch for all: the loop of a prepared sprite.

use blit_pixels::packing::Packing;
use blit_pixels::{Format, SurfaceMut};

use super::frame::{FrameWork, VectorLoops};
use super::layout::{Line, Plane, Rows};
use crate::backends::{PixelWork, VectorWork, with_widest_vectors};
use crate::op::forms::{PixelOp, VectorOp};
use crate::rows::vectors::blocks::{assert_shapes_fit, block_pixels};
use crate::vector::{Lanes, ShortRows};

/// Source pixels that go to one run of a destination row.
pub struct Span<'a> {
    pub x: usize,
    pub y: usize,
    pub pixels: usize,
    /// Starts with the span's pixels, packed as the op that takes them expects.
    pub src: &'a [u8],
    pub is_solid: bool,
}

pub struct SpanWork<'a, Solid, Mixed, Spans> {
    solid: Solid,
    mixed: Mixed,
    spans: Spans,
    rows: Rows<'a>,
}

impl<'a, Solid: PixelOp, Mixed: PixelOp, Spans> SpanWork<'a, Solid, Mixed, Spans> {
    #[inline(always)]
    pub fn new<D: Format>(out: &'a mut SurfaceMut<'_, D>, solid: Solid, mixed: Mixed, spans: Spans) -> Self {
        assert!(Solid::Dst::BYTES == D::Packing::BYTES && Mixed::Dst::BYTES == D::Packing::BYTES);
        Self { solid, mixed, spans, rows: Rows::new(out) }
    }
}

/// A row that is valid for `O`, if `rows` has the op's destination pixels.
#[inline(always)]
fn checked_line<O: PixelOp>(rows: &Rows<'_>, span: &Span<'_>) -> Line {
    let fits = span.y < rows.height && span.x.checked_add(span.pixels).is_some_and(|end| end <= rows.width);
    assert!(fits && span.pixels.saturating_mul(O::Src::BYTES) <= span.src.len(), "a span must be clipped");
    let out = rows.out.at(span.x * O::Dst::BYTES, span.y);
    Line {
        src: span.src.as_ptr(),
        dst: out,
        out,
        pixels: span.pixels,
        phase: rows.phase.moved(span.x, span.y),
    }
}

/// The span as a blit of its own.
#[inline(always)]
fn as_rows<'a, O: PixelOp>(rows: &Rows<'a>, span: &Span<'_>) -> Rows<'a> {
    let line = checked_line::<O>(rows, span);
    let out = Plane::of_row(line.out);
    Rows {
        src: Plane::of_row(line.src.cast_mut()),
        dst: out,
        out,
        src_bytes: O::Src::BYTES,
        width: line.pixels,
        height: line.pixels.min(1),
        phase: line.phase,
        ..*rows
    }
}

impl<'a, Solid: PixelOp, Mixed: PixelOp, Spans: Iterator<Item = Span<'a>>> PixelWork
    for SpanWork<'a, Solid, Mixed, Spans>
{
    #[inline(never)]
    fn scalar(self) {
        for span in self.spans {
            if span.is_solid {
                FrameWork::new(&self.solid, &as_rows::<Solid>(&self.rows, &span)).scalar();
            } else {
                FrameWork::new(&self.mixed, &as_rows::<Mixed>(&self.rows, &span)).scalar();
            }
        }
    }

    #[inline(never)]
    fn swar(self) {
        for span in self.spans {
            if span.is_solid {
                FrameWork::new(&self.solid, &as_rows::<Solid>(&self.rows, &span)).swar_on::<true>();
            } else {
                FrameWork::new(&self.mixed, &as_rows::<Mixed>(&self.rows, &span)).swar_on::<true>();
            }
        }
    }

    #[inline(never)]
    fn autovec(self, is_named: bool) {
        with_widest_vectors(
            is_named,
            #[inline(always)]
            move || {
                let Self { solid, mixed, spans, rows } = self;
                for span in spans {
                    if span.is_solid {
                        // SAFETY: `checked_line` makes a row that is valid for its op.
                        unsafe { checked_line::<Solid>(&rows, &span).autovec(&solid) };
                    } else {
                        // SAFETY: as above.
                        unsafe { checked_line::<Mixed>(&rows, &span).autovec(&mixed) };
                    }
                }
            },
        );
    }
}

impl<'a, Solid: VectorOp, Mixed: VectorOp, Spans: Iterator<Item = Span<'a>>> VectorWork
    for SpanWork<'a, Solid, Mixed, Spans>
{
    #[inline(never)]
    fn vector<V: Lanes>(self, token: V::Token) {
        assert_shapes_fit::<V, Solid>();
        assert_shapes_fit::<V, Mixed>();
        V::vectorize(
            token,
            #[inline(always)]
            move || {
                let Self { solid, mixed, spans, rows } = self;
                for span in spans {
                    if span.is_solid {
                        vector_span::<V, _>(token, solid, &rows, &span);
                    } else {
                        vector_span::<V, _>(token, mixed, &rows, &span);
                    }
                }
            },
        );
    }

    /// A sprite's runs are short, and start anywhere.
    #[inline(always)]
    fn suits<V: Lanes>(&self) -> bool {
        V::SHORT_ROWS != ShortRows::Masked
    }
}

#[inline(always)]
fn vector_span<V: Lanes, O: VectorOp>(token: V::Token, op: O, rows: &Rows<'_>, span: &Span<'_>) {
    let line = checked_line::<O>(rows, span);
    if line.pixels >= block_pixels::<V, O>() {
        // On x86, runs of many lengths would pay for a second loop in mispredicted branches.
        // SAFETY: the row is valid for `O` and holds a block.
        unsafe { line.vector::<V, O, { !cfg!(x86_vectors) }>(token, &op) };
    } else if V::SHORT_ROWS == ShortRows::Masked {
        // SAFETY: the row is valid for `O`.
        unsafe { line.partial::<V, O>(token, &op) };
    } else {
        // SAFETY: `as_rows` gives the op's pixel sizes.
        unsafe { { op }.vector_rows::<V>(token, &as_rows::<O>(rows, span)) };
    }
}
