//! Two ops over a list of short runs, with one dispatch for all: the loop of a prepared sprite.

use blit_pixels::packing::Packing;
use blit_pixels::{Format, SurfaceMut};

use super::frame::vector_rows_again;
use super::row::{Row, block_pixels};
use super::{Plane, Rows};
use crate::dispatch::{PixelWork, VectorWork};
use crate::op::{PixelOp, VectorOp};
use crate::vector::Lanes;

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
fn checked_row<O: PixelOp>(rows: &Rows<'_>, span: &Span<'_>) -> Row {
    let fits = span.y < rows.height && span.x <= rows.width && span.pixels <= rows.width - span.x;
    assert!(fits && span.pixels.saturating_mul(O::Src::BYTES) <= span.src.len(), "a span must be clipped");
    let out = rows.out.at(span.x * O::Dst::BYTES, span.y);
    Row {
        src: span.src.as_ptr(),
        dst: out,
        out,
        pixels: span.pixels,
        phase: rows.phase.moved(span.x, span.y),
    }
}

impl<'a, Solid: PixelOp, Mixed: PixelOp, Spans: Iterator<Item = Span<'a>>> PixelWork
    for SpanWork<'a, Solid, Mixed, Spans>
{
    #[inline(always)]
    fn scalar(self) {
        for span in self.spans {
            // SAFETY: `checked_row` makes a row that is valid for its op.
            unsafe {
                if span.is_solid {
                    checked_row::<Solid>(&self.rows, &span).scalar(&self.solid);
                } else {
                    checked_row::<Mixed>(&self.rows, &span).scalar(&self.mixed);
                }
            }
        }
    }

    #[inline(always)]
    fn autovec(self) {
        for span in self.spans {
            // SAFETY: `checked_row` makes a row that is valid for its op.
            unsafe {
                if span.is_solid {
                    checked_row::<Solid>(&self.rows, &span).autovec(&self.solid);
                } else {
                    checked_row::<Mixed>(&self.rows, &span).autovec(&self.mixed);
                }
            }
        }
    }
}

impl<'a, Solid: VectorOp, Mixed: VectorOp, Spans: Iterator<Item = Span<'a>>> VectorWork
    for SpanWork<'a, Solid, Mixed, Spans>
{
    #[inline(always)]
    fn vector<V: Lanes>(self, token: V::Token) {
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
}

#[inline(always)]
fn vector_span<V: Lanes, O: VectorOp>(token: V::Token, op: O, rows: &Rows<'_>, span: &Span<'_>) {
    let row = checked_row::<O>(rows, span);
    if row.pixels >= block_pixels::<V, O>() {
        // SAFETY: the row is valid for `O` and holds a block.
        unsafe { row.vector::<V, O>(token, &op) };
    } else if V::HAS_MASKS {
        // SAFETY: the row is valid for `O`.
        unsafe { row.partial::<V, O>(token, &op) };
    } else if row.pixels > 0 {
        let (src, out) = (Plane { top: row.src.cast_mut(), stride: 0 }, Plane { top: row.out, stride: 0 });
        let short = Rows {
            src,
            dst: out,
            out,
            src_bytes: O::Src::BYTES,
            width: row.pixels,
            height: 1,
            phase: row.phase,
            ..*rows
        };
        vector_rows_again::<V, O>(token, &{ op }, &short);
    }
}
