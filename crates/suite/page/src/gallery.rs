//! Each kernel's output beside its magnified error, on `rgb565`, where errors show most.

use std::io::Cursor;

use anyhow::{Context, Result};
use base64::prelude::{BASE64_STANDARD, Engine};
use blit_judge::Errors;
use blit_measure::content::{Content, Recipe};
use blit_measure::reference::ideal::{Channel, Ideal};
use blit_measure::reference::{Fields, Reference};
use blit_measure::{Job, Picture, PixelFormat};
use image::{ImageFormat, Rgb, RgbImage};
use serde::Serialize;

const SIZE: (u32, u32) = (160, 160);
/// An error of this many steps gets the full colour.
pub(crate) const FULL_SCALE: u8 = 8;
const TOO_DARK: [f64; 3] = [31.0, 102.0, 220.0];
const TOO_BRIGHT: [f64; 3] = [214.0, 106.0, 20.0];

#[derive(Serialize)]
pub(crate) struct Sample {
    kernel: &'static str,
    summary: &'static str,
    amount: Option<String>,
    /// The largest in these pictures, and at any amount.
    shown_error: String,
    worst_error: String,
    result_png: String,
    error_png: String,
}

fn base64_png(image: RgbImage) -> Result<String> {
    let mut file = Cursor::new(Vec::new());
    image.write_to(&mut file, ImageFormat::Png)?;
    Ok(BASE64_STANDARD.encode(file.into_inner()))
}

/// One picture of these kernels side by side, each above its error.
pub fn side_by_side(kernels: &[&str]) -> Result<String> {
    let all = samples(&Errors::default())?;
    let shown: Vec<&Sample> =
        kernels.iter().filter_map(|name| all.iter().find(|sample| sample.kernel == *name)).collect();
    let context =
        minijinja::context! { samples => minijinja::value::Serde(&shown), full_scale => FULL_SCALE };
    Ok(minijinja::Environment::new().render_named_str("gallery.xml", include_str!("gallery.svg"), context)?)
}

pub(crate) fn samples(errors: &Errors) -> Result<Vec<Sample>> {
    let mut jobs = blit_catalogue::jobs(&[]);
    jobs.retain(|job| {
        job.format == PixelFormat::Rgb565 && job.variant.is_plain() && job.kernel.role.is_some()
    });
    jobs.iter().filter_map(|job| Some(sample(job, job.kernel.ideal?, errors))).collect()
}

fn sample(job: &Job, ideal: Ideal, errors: &Errors) -> Result<Sample> {
    let params = job.timed_params();
    let recipe = Recipe {
        content: Content::Smooth,
        is_source: false,
        format: job.format,
        size: SIZE,
        key: None,
        piece: None,
    };
    let dst = recipe.make(None);
    let src = Recipe { is_source: true, ..recipe }.make(None);
    let format = Fields::of(job.format);
    // Every backend gives the reference's bits.
    let reference = Reference::new(job, &params);
    let out = Picture::from_fn(dst.layout, &format, |x, y| {
        reference.pixel(src.pixel(&format, x, y), dst.pixel(&format, x, y), x, y)
    });
    let result = RgbImage::from_fn(SIZE.0, SIZE.1, |x, y| {
        Rgb(format.colours.map(|field| (field.get(out.pixel(&format, x, y)) * 255 / field.max) as u8))
    });
    let mut shown_error: f64 = 0.0;
    let error_map = RgbImage::from_fn(SIZE.0, SIZE.1, |x, y| {
        let [s, d, result] = [&src, &dst, &out].map(|picture| picture.pixel(&format, x, y));
        let level = job.kernel.amount.timed.into();
        let errors = format.colours.into_iter().map(|field| {
            let max = field.max.into();
            let (s, operation) = (field.get(s).into(), job.kernel.operation);
            let ideal_for = |d: i64| {
                let (numerator, denominator) =
                    ideal(Channel { s, source_max: max, d, max, alpha: 0, level, operation });
                numerator as f64 / denominator as f64
            };
            // A true blend and a true fade are both straight lines from their result on black to that on white.
            let (on_black, on_white) = (ideal_for(0), ideal_for(max));
            let truth = on_black + (on_white - on_black) * f64::from(field.get(d)) / f64::from(field.max);
            f64::from(field.get(result)) - truth
        });
        let error = errors.max_by(|a, b| a.abs().total_cmp(&b.abs())).unwrap_or(0.0);
        shown_error = shown_error.max(error.abs());
        let strength = (error.abs() / f64::from(FULL_SCALE)).min(1.0);
        Rgb(if error < 0.0 { TOO_DARK } else { TOO_BRIGHT }
            .map(|full| (255.0 + (full - 255.0) * strength) as u8))
    });
    Ok(Sample {
        kernel: job.kernel.name,
        summary: job.kernel.summary,
        amount: job.kernel.amount.exists().then(|| params.amount.to_string()),
        shown_error: format!("{shown_error:.2}"),
        worst_error: format!(
            "{:.2}",
            errors
                .of_kernel(job.kernel.name, job.format.name())
                .context("a job with an ideal has figures")?
        ),
        result_png: base64_png(result)?,
        error_png: base64_png(error_map)?,
    })
}
