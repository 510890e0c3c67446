//! tiny-skia, which has one format: 32 bits, premultiplied. Its red is our blue, which no blend minds.

use anyhow::{Context, Result};
use blit_measure::{Bound, Call, Job, Operation, PixelFormat, Purpose, Route};
use tiny_skia::{
    BlendMode, Color, FilterQuality, IntSize, Mask, Paint, Pattern, PixmapMut, PixmapRef, Rect, Shader,
    SpreadMode, Transform,
};

use crate::inputs::{self, Source, Task};
use crate::{Answer, NO_ADAPTER, NO_FORMAT, NO_OPERATION, Offer, Peer};

struct TinySkia;

pub(crate) fn load() -> Result<Box<dyn Peer>> {
    Ok(Box::new(TinySkia))
}

fn blend_mode(operation: Operation) -> Option<BlendMode> {
    use Operation::*;
    Some(match operation {
        Blend | Half | Dim | Scale | Fill | Mask | Over | OverPremultiplied => BlendMode::SourceOver,
        Add => BlendMode::Plus,
        Multiply => BlendMode::Multiply,
        Screen => BlendMode::Screen,
        Darken => BlendMode::Darken,
        Lighten => BlendMode::Lighten,
        Difference => BlendMode::Difference,
        _ => return None,
    })
}

fn is_sprite(task: Task) -> bool {
    task.operation == Operation::Over || task.is_mode_of_a_sprite()
}

fn bind(call: Call<'_>, task: Task) -> Result<Bound<'_>> {
    inputs::validate(&call)?;
    let (width, height, params) = (call.out.width, call.out.height, call.params);
    let pixels = match task.operation {
        _ if task.paints() => None,
        _ if is_sprite(task) => Some(Source::as_sprite(task, &call, true).0),
        Operation::OverPremultiplied => Some(Source::unchanged(call.src)),
        _ => Some(Source::mapped(call.src, |[blue, green, red, _]| [blue, green, red, 255])),
    };
    let mask = (task.operation == Operation::Mask).then(|| {
        let rows = (0..height).flat_map(|y| &call.src.bytes[call.src.layout.span(call.out.whole(), y)]);
        Mask::from_vec(rows.copied().collect(), IntSize::from_wh(width, height)?)
    });
    let (colour, alpha) = task.paint(params);
    // A sprite has its opacity in its pixels.
    let opacity = if is_sprite(task) { 1.0 } else { f32::from(task.source_alpha(params)) / 255.0 };
    let [blue, green, red, _] = colour.to_le_bytes();
    let blend_mode = blend_mode(task.operation).context("no such mode")?;
    let mask = mask.flatten();
    // Most modes read a screen's spare byte as alpha. The first call, which never counts, makes that opaque.
    let mut has_spare_bytes = task.operation.is_mode() && !task.to.has_alpha();
    Ok(Box::new(move |out| {
        if std::mem::take(&mut has_spare_bytes) {
            for (&rect, y) in
                call.regions.iter().flat_map(|rect| (rect.y..rect.y + rect.height).map(move |y| (rect, y)))
            {
                out[call.out.span(rect, y)]
                    .as_chunks_mut::<4>()
                    .0
                    .iter_mut()
                    .for_each(|pixel| pixel[3] = 255);
            }
        }
        let mut target = PixmapMut::from_bytes(out, width, height).context("tiny-skia needs tight rows")?;
        // This is what its `draw_pixmap` builds, for any rectangle of the source.
        let shader = match &pixels {
            Some(pixels) => {
                let source = PixmapRef::from_bytes(pixels.bytes(), width, height)
                    .context("tiny-skia needs tight rows")?;
                Pattern::new(source, SpreadMode::Pad, FilterQuality::Nearest, opacity, Transform::identity())
            }
            None => Shader::SolidColor(Color::from_rgba8(blue, green, red, alpha)),
        };
        let paint = Paint { shader, blend_mode, anti_alias: false, ..Paint::default() };
        for [x, y, width, height] in call.regions.iter().copied().map(inputs::to_c) {
            let rect = Rect::from_xywh(x as f32, y as f32, width as f32, height as f32)
                .context("an empty rectangle")?;
            target.fill_rect(rect, &paint, Transform::identity(), mask.as_ref());
        }
        Ok(())
    }))
}

impl Peer for TinySkia {
    fn version(&self) -> String {
        // The number is as in this crate's manifest. It picks its instructions at compile time.
        format!("0.12, built {} AVX2", if cfg!(target_feature = "avx2") { "with" } else { "without" })
    }

    fn offer(&self, job: &Job, task: Task) -> Answer {
        blend_mode(task.operation).ok_or(NO_OPERATION)?;
        if !matches!(task.to, PixelFormat::Xrgb8888 | PixelFormat::Argb8888Premul) {
            return Err(NO_FORMAT);
        } else if task.is_modulated
            || !(job.variant.is_plain() || is_sprite(task) && task.from == PixelFormat::Argb8888)
        {
            return Err(NO_ADAPTER);
        } else if task.purpose == Purpose::Trace {
            return Err("it needs a destination with no padding between its rows");
        }
        let is_plain = task.paints() || task.operation == Operation::OverPremultiplied;
        let route =
            Route::new(if is_plain { "fill_rect" } else { "premultiplied" }, move |call| bind(call, task));
        Ok(Offer { routes: vec![route.plain_if(is_plain)], tolerance: 2, in_place_only: true })
    }
}
