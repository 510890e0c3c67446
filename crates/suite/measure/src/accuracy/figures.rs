//! Error figures, in channel steps. They are summed as integers, so every CPU gets the same.

use anyhow::Result;

use crate::prelude::*;
use crate::records::Figures;
use crate::reference::Fields;
use crate::reference::ideal::{COMMON_MAX, Channel, Ideal};
use crate::sweep::WIDTH;
use crate::{Case, Job, Params, Picture, PixelFormat, Variant};

const REPEATS: u32 = 32;

/// Errors are in units of one over the ideal's denominator.
#[derive(Default)]
struct Sums {
    count: u64,
    not_nearest: u64,
    min: i64,
    max: i64,
    signed: i128,
    absolute: u128,
    /// Of errors scaled to one full range, so that channels of any depth add up.
    squared: u128,
    at_endpoints: u64,
    with_itself: u64,
    /// The largest distance from the true blend at any alpha that a level stands for, in 255ths of a step.
    over_all_alphas: u64,
}

pub(super) struct Tally<'a> {
    job: &'a Job,
    ideal: Ideal,
    source: Fields,
    format: Fields,
    sums: Sums,
    drift: f64,
    stray: f64,
    /// Each level with the alpha that it gives, from 0 to 255. It is empty unless the kernel blends or fades.
    alphas: Vec<(u32, f64)>,
}

fn rounded(value: f64) -> f64 {
    // Adding 0 turns -0 into 0.
    libm::round(value * 1e4) / 1e4 + 0.0
}

impl<'a> Tally<'a> {
    /// `None` for a job with no real-valued result, or one that repeats its plain job's arithmetic.
    pub fn new(job: &'a Job) -> Option<Self> {
        let (kernel, variant) = (job.kernel, job.variant);
        let is_conversion = kernel.ignores_destination && !variant.is_keyed;
        let is_mode_of_a_sprite =
            kernel.operation.is_mode() && variant == Variant::PLAIN.from(PixelFormat::Argb8888);
        let ideal = kernel.ideal.filter(|_| variant.is_plain() || is_conversion || is_mode_of_a_sprite)?;
        let source = job.source.filter(|_| !job.kernel.uses_colour).unwrap_or(job.format);
        let (source, format) = (Fields::of(source), Fields::of(job.format));
        let mut tally = Self {
            job,
            ideal,
            source,
            format,
            sums: Sums::default(),
            drift: 0.0,
            stray: 0.0,
            alphas: Vec::new(),
        };
        if tally.is_blend() || tally.is_fade() {
            tally.alphas =
                kernel.checked_levels().into_iter().map(|level| (level, tally.alpha_of(level))).collect();
        }
        Some(tally)
    }

    /// Opaque black on black, at 8 bits. A job with no amount is at full strength.
    fn black(&self, level: u32) -> Channel {
        let kernel = self.job.kernel;
        let level = if kernel.amount.exists() { level.into() } else { 255 };
        Channel { s: 0, source_max: 255, d: 0, max: 255, alpha: 255, level, operation: kernel.operation }
    }

    /// The ideal result for channels that are 0 or full, as a share of the full range.
    fn share(&self, s: i64, d: i64, level: u32) -> f64 {
        let (numerator, denominator) = (self.ideal)(Channel { s: 255 * s, d: 255 * d, ..self.black(level) });
        numerator as f64 / (255 * denominator) as f64
    }

    /// Whether the kernel is a weighted average of two frames.
    fn is_blend(&self) -> bool {
        let level = self.job.kernel.amount.timed;
        let weights = self.share(1, 0, level) + self.share(0, 1, level);
        self.job.source == Some(self.job.format)
            && !self.job.source_has_alpha()
            && !self.job.kernel.operation.is_mode()
            && (weights - 1.0).abs() < 1e-9
    }

    fn is_fade(&self) -> bool {
        self.job.source.is_none() && !self.job.kernel.uses_colour
    }

    /// Adds a frame of a [`Sweep`](crate::sweep::Sweep), and the output for it.
    pub fn add(&mut self, [src, dst, out]: [&Picture; 3], level: u32, colour: u32) {
        let format = self.format;
        self.add_rows([src, dst], level, colour, |y, _, _, results| {
            format.read_run(&out.bytes[out.layout.offset(0, y)..], results);
        });
    }

    /// The same, with a function from a row's number, sources and destinations to its output.
    pub fn add_rows(
        &mut self,
        [src, dst]: [&Picture; 2],
        level: u32,
        colour: u32,
        output: impl Fn(u32, &[u32], &[u32], &mut [u32]),
    ) {
        let source = Fields::of(self.job.source.unwrap_or(self.job.format));
        let mut room = [[0; WIDTH as usize]; 4];
        let [s, d, alphas, results] = room.each_mut().map(|row| &mut row[..dst.layout.width as usize]);
        alphas.fill(255);
        for y in 0..dst.layout.height {
            source.read_run(&src.bytes[src.layout.offset(0, y)..], s);
            self.format.read_run(&dst.bytes[dst.layout.offset(0, y)..], d);
            output(y, s, d, results);
            if source.has_alpha {
                alphas.iter_mut().zip(&*s).for_each(|(alpha, &s)| *alpha = source.top.get(s));
            }
            if self.job.kernel.uses_colour {
                s.fill(colour);
            }
            (0..3).for_each(|channel| self.add_channel(channel, [s, d, alphas, results], level));
        }
    }

    fn add_channel(
        &mut self,
        channel: usize,
        [sources, destinations, alphas, results]: [&[u32]; 4],
        level: u32,
    ) {
        let (from, to) = (self.source.colours[channel], self.format.colours[channel]);
        let base = Channel { source_max: from.max.into(), max: to.max.into(), ..self.black(level) };
        let (amount, is_fade, nearest) =
            (self.job.kernel.amount, self.is_fade(), self.alphas_nearest_to(level));
        let (darkest, brightest) = (self.share(0, 0, level), self.share(0, 1, level));
        let (mut lowest, mut highest, mut signed, mut absolute, mut squared) = (0, 0, 0, 0, 0);
        let sums = &mut self.sums;
        for (((&s, &d), &alpha), &result) in sources.iter().zip(destinations).zip(alphas).zip(results) {
            let (s, d, result) = (i64::from(from.get(s)), i64::from(to.get(d)), i64::from(to.get(result)));
            let (numerator, denominator) = (self.ideal)(Channel { s, d, alpha: alpha.into(), ..base });
            let error = result * denominator - numerator;
            let size = error.unsigned_abs();
            (lowest, highest) = (error.min(lowest), error.max(highest));
            (signed, absolute, squared) =
                (signed + error, absolute + size, squared + u128::from(size) * u128::from(size));
            sums.not_nearest += u64::from(2 * size > denominator.unsigned_abs());
            if s == d {
                sums.with_itself = sums.with_itself.max(size);
            }
            // The true value is linear in alpha, so the ends of the range have the worst error.
            if let Some([first, last]) = nearest {
                let (start, slope) = if is_fade { (0, d) } else { (255 * d, s - d) };
                let distance = |alpha: i64| (255 * result).abs_diff(start + slope * alpha);
                sums.over_all_alphas = sums.over_all_alphas.max(distance(first).max(distance(last)));
            }
            if is_fade {
                let proportional = darkest * base.max as f64 + (brightest - darkest) * d as f64;
                self.stray = self.stray.max((result as f64 - proportional).abs());
            }
        }
        sums.count += results.len() as u64;
        (sums.min, sums.max) = (sums.min.min(lowest), sums.max.max(highest));
        sums.signed += i128::from(signed);
        sums.absolute += u128::from(absolute);
        sums.squared += squared * u128::from(COMMON_MAX as u32 / to.max).pow(2);
        if level == amount.min || level == amount.max {
            sums.at_endpoints = sums.at_endpoints.max(highest.max(-lowest).unsigned_abs());
        }
    }

    pub fn add_drift(&mut self, case: &Case, src: &Picture, dst: &Picture, params: &Params) -> Result<()> {
        if !self.is_blend() {
            return Ok(());
        }
        let (mut out, mut left, format) = (dst.clone(), 1.0, self.format);
        for _ in 0..REPEATS {
            out.apply(case, src, dst.layout.whole(), params)?;
            left *= self.share(0, 1, self.job.kernel.amount.timed);
        }
        for at in (0..dst.bytes.len()).step_by(format.bytes) {
            for field in format.colours {
                let [s, d, result] =
                    [src, dst, &out].map(|frame| f64::from(field.get(format.read(&frame.bytes[at..]))));
                self.drift = self.drift.max((result - (s + (d - s) * left)).abs());
            }
        }
        Ok(())
    }

    /// The weight of the source in a blend, or of the picture in a fade, in 255ths.
    fn alpha_of(&self, level: u32) -> f64 {
        let (black, white) = (self.share(0, 0, level), self.share(0, 1, level));
        255.0 * if self.is_fade() { white - black } else { self.share(1, 0, level) }
    }

    /// The first and the last alpha for which a user would pick this level. A kernel with one weight has none,
    /// and nor has a fade to white: those are rated against their own ideal.
    fn alphas_nearest_to(&self, level: u32) -> Option<[i64; 2]> {
        let place = self
            .alphas
            .binary_search_by_key(&level, |known| known.0)
            .ok()
            .filter(|_| self.alphas.len() > 1)?;
        let ends = [self.job.kernel.amount.min, self.job.kernel.amount.max];
        if ends.into_iter().any(|end| self.share(0, 0, end) > 0.0) {
            return None;
        }
        let neighbours = [place.saturating_sub(1), (place + 1).min(self.alphas.len() - 1)];
        let [one, other] = neighbours.map(|next| f64::midpoint(self.alphas[place].1, self.alphas[next].1));
        let (first, last) = (libm::ceil(one.min(other) - 1e-9), libm::floor(one.max(other) + 1e-9));
        (first <= last).then_some([first as i64, last as i64])
    }

    fn level_gap(&self) -> f64 {
        let gap = |wanted: u8| {
            self.alphas.iter().map(|(_, alpha)| (alpha - f64::from(wanted)).abs()).fold(f64::MAX, f64::min)
        };
        (0..=255).map(gap).fold(0.0, f64::max)
    }

    pub fn figures(self) -> Figures {
        let Sums {
            count, not_nearest, min, max, signed, absolute, squared, at_endpoints, with_itself, ..
        } = self.sums;
        let denominator = (self.ideal)(self.black(0)).1;
        let steps = |error: f64| rounded(error / denominator as f64);
        let full_range = (denominator * COMMON_MAX) as f64;
        let psnr = 10.0 * libm::log10(full_range * full_range * count as f64 / squared as f64);
        let (is_blend, is_fade) = (self.is_blend(), self.is_fade());
        let has_endpoints = self.job.kernel.amount.exists() && !self.job.source_has_alpha();
        let worst_error = match self.sums.over_all_alphas {
            0 => steps(max.max(-min) as f64),
            worst => rounded(worst as f64 / 255.0),
        };
        Figures {
            worst_error: Some(worst_error),
            min_error: steps(min as f64),
            max_error: steps(max as f64),
            mean_error: steps(absolute as f64 / count as f64),
            bias: steps(signed as f64 / count as f64),
            not_nearest_percent: rounded(100.0 * not_nearest as f64 / count as f64),
            // Two decimals hide the last bits of `log10`, which differ between systems.
            psnr_db: (squared > 0).then(|| libm::round(psnr * 100.0) / 100.0),
            level_gap: (is_blend || is_fade).then(|| rounded(self.level_gap())),
            endpoints_exact: has_endpoints.then_some(at_endpoints == 0),
            self_blend_error: is_blend.then(|| steps(with_itself as f64)),
            drift: is_blend.then(|| rounded(self.drift)),
            stray: is_fade.then(|| rounded(self.stray)),
            sums: format!(
                "count={count} unit=1/{denominator} signed={signed} absolute={absolute} squared={squared} not_nearest={not_nearest}"
            ),
        }
    }
}
