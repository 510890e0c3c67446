//! Each kernel's output beside its magnified error, on `rgb565`, where errors show most.

use std::io::Cursor;

use anyhow::{Context, Result};
use base64::prelude::{BASE64_STANDARD, Engine};
use blit_catalogue::reference::Fields;
use blit_catalogue::reference::ideal::{Channel, Ideal};
use blit_catalogue::{Job, PixelFormat};
use blit_harness::content::{Content, Recipe};
use blit_harness::picture::Picture;
use image::{DynamicImage, ImageFormat, Rgb, RgbImage};
use serde::Serialize;

use crate::errors::Errors;

const SIZE: (u32, u32) = (160, 160);
/// An error of this many steps gets the full colour.
const FULL_SCALE: f64 = 2.0;
const TOO_DARK: [f64; 3] = [31.0, 102.0, 220.0];
const TOO_BRIGHT: [f64; 3] = [214.0, 106.0, 20.0];

#[derive(Serialize)]
pub(crate) struct Sample {
    kernel: &'static str,
    summary: &'static str,
    amount: Option<String>,
    worst_error: String,
    result_png: String,
    error_png: String,
}

fn base64_png(image: RgbImage) -> Result<String> {
    let mut file = Cursor::new(Vec::new());
    image.write_to(&mut file, ImageFormat::Png)?;
    Ok(BASE64_STANDARD.encode(file.into_inner()))
}

pub(crate) fn samples(errors: &Errors) -> Result<Vec<Sample>> {
    let shown = errors.jobs.iter().filter(|job| job.format == PixelFormat::Rgb565);
    shown.filter_map(|job| Some(sample(job, job.kernel.ideal?, errors))).collect()
}

fn sample(job: &Job, ideal: Ideal, errors: &Errors) -> Result<Sample> {
    let (params, source_format) = (job.timed_params(), job.source.unwrap_or(job.format));
    let dst =
        Recipe { content: Content::Smooth, is_source: false, format: job.format, size: SIZE, key: None };
    let content = if job.source_has_alpha() || job.uses_key() { Content::Sprite } else { Content::Smooth };
    let src = Recipe {
        content,
        is_source: true,
        format: source_format,
        key: job.uses_key().then_some(params.key),
        ..dst
    };
    let (src, dst) = (src.make(None)?, dst.make(None)?);
    let mut out = dst.clone();
    out.apply(job.default_case().context("a job has a case")?, &src, dst.layout.whole(), &params)?;

    let (source, format) = (Fields::of(source_format), Fields::of(job.format));
    let error_map = RgbImage::from_fn(SIZE.0, SIZE.1, |x, y| {
        let at =
            |picture: &Picture, fields: &Fields| fields.read(&picture.bytes[picture.layout.offset(x, y)..]);
        let (s, d, result) = (at(&src, &source), at(&dst, &format), at(&out, &format));
        if job.uses_key() && source.same_colour(s, params.key) {
            return Rgb([255; 3]);
        }
        let (alpha, level) = (source.top.get(s).into(), job.kernel.amount.timed.into());
        let (s, from) = if job.kernel.uses_colour { (params.colour, format) } else { (s, source) };
        let errors = from.colours.into_iter().zip(format.colours).map(|(from, to)| {
            let (source_max, max) = (from.max.into(), to.max.into());
            let (numerator, denominator) =
                ideal(Channel { s: from.get(s).into(), source_max, d: to.get(d).into(), max, alpha, level });
            f64::from(to.get(result)) - numerator as f64 / denominator as f64
        });
        let error = errors.max_by(|a, b| a.abs().total_cmp(&b.abs())).unwrap_or(0.0);
        let strength = (error.abs() / FULL_SCALE).min(1.0);
        Rgb(if error < 0.0 { TOO_DARK } else { TOO_BRIGHT }
            .map(|full| (255.0 + (full - 255.0) * strength) as u8))
    });
    Ok(Sample {
        kernel: job.kernel.name,
        summary: job.kernel.summary,
        amount: job.kernel.amount.exists().then(|| params.amount.to_string()),
        worst_error: format!("{:.2}", errors.worst(&job.id()).context("a job with an ideal has figures")?),
        result_png: base64_png(DynamicImage::from(out.to_image(job.format, &params)?).into_rgb8())?,
        error_png: base64_png(error_map)?,
    })
}
