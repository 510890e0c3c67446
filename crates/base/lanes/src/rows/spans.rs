//! Two ops over a list of short runs, with one dispatch for all: the loop of a prepared sprite.

use blit_pixels::packing::Packing;

use super::frame::FrameWork;
use super::layout::Rows;
use crate::backends::{PixelWork, VectorWork, with_widest_vectors};
use crate::op::forms::{PixelOp, VectorOp};
use crate::op::plane::Plane;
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

pub(crate) struct SpanWork<'a, Solid, Mixed, Spans> {
    solid: Solid,
    mixed: Mixed,
    spans: Spans,
    rows: Rows<'a>,
}

impl<'a, Solid: PixelOp, Mixed: PixelOp, Spans> SpanWork<'a, Solid, Mixed, Spans> {
    #[inline(always)]
    pub fn new(rows: &Rows<'a>, solid: Solid, mixed: Mixed, spans: Spans) -> Self {
        let fits = Solid::Dst::BYTES == rows.dst_bytes && Mixed::Dst::BYTES == rows.dst_bytes;
        assert!(fits && rows.is_in_place(), "an op must fit its surfaces");
        Self { solid, mixed, spans, rows: Rows { ..*rows } }
    }
}

/// The span as a blit of its own.
#[inline(always)]
fn as_rows<'a, O: PixelOp>(rows: &Rows<'a>, span: &Span<'_>) -> Rows<'a> {
    let fits = span.y < rows.height && span.x.checked_add(span.pixels).is_some_and(|end| end <= rows.width);
    assert!(fits && span.pixels.saturating_mul(O::Src::BYTES) <= span.src.len(), "a span must be clipped");
    let out = Plane::of_row(rows.out.at(span.x * O::Dst::BYTES, span.y));
    Rows {
        src: Plane::of_row(span.src.as_ptr().cast_mut()),
        dst: out,
        out,
        src_bytes: O::Src::BYTES,
        dst_bytes: O::Dst::BYTES,
        width: span.pixels,
        height: span.pixels.min(1),
        phase: rows.phase.moved(span.x, span.y),
        ..*rows
    }
}

// A macro, because a closure cannot be generic over the two ops.
macro_rules! each_span {
    ($work:ident, $($call:tt)*) => {{
        let Self { solid, mixed, spans, rows } = $work;
        for span in spans {
            if span.is_solid {
                FrameWork::new(&solid, &as_rows::<Solid>(&rows, &span)).$($call)*;
            } else {
                FrameWork::new(&mixed, &as_rows::<Mixed>(&rows, &span)).$($call)*;
            }
        }
    }};
}

impl<'a, Solid: PixelOp, Mixed: PixelOp, Spans: Iterator<Item = Span<'a>>> PixelWork
    for SpanWork<'a, Solid, Mixed, Spans>
{
    #[inline(never)]
    fn scalar(self) {
        each_span!(self, scalar());
    }

    #[inline(never)]
    fn swar(self) {
        each_span!(self, swar_on::<true>());
    }

    #[inline(never)]
    fn autovec(self, is_named: bool) {
        with_widest_vectors(
            is_named,
            #[inline(always)]
            move || each_span!(self, autovec_span()),
        );
    }
}

impl<'a, Solid: VectorOp, Mixed: VectorOp, Spans: Iterator<Item = Span<'a>>> VectorWork
    for SpanWork<'a, Solid, Mixed, Spans>
{
    #[inline(never)]
    fn vector<V: Lanes>(self, token: V::Token) {
        V::vectorize(
            token,
            #[inline(always)]
            move || each_span!(self, span::<V>(token)),
        );
    }

    /// A sprite's runs are short, and start anywhere.
    #[inline(always)]
    fn suits<V: Lanes>(&self) -> bool {
        V::BYTES <= 32
    }
}
