//! Which job of the catalogue does what the options ask.

use anyhow::{Context, Result, bail, ensure};
use blit_catalogue::{facts, paints, with_cases};
use blit_kernels::Error;
use blit_measure::{Case, Job, KernelFacts, Operation, PixelFormat, Variant};

use super::Apply;
use crate::pictures::{JOBS, Loaded, basic_jobs};

fn draws_in_a_mode(kernel: &KernelFacts) -> bool {
    kernel.operation.is_mode() || kernel.operation == Operation::OverPremultiplied
}

/// The format of a kernel's source, where that does not follow the destination's.
pub fn fixed_source(kernel: &KernelFacts) -> Option<PixelFormat> {
    let job = basic_jobs(kernel.name, false).into_iter().next()?;
    job.source.filter(|&source| source != job.format)
}

pub fn listed_job(kernel: &str, is_keyed: bool, format: PixelFormat) -> Result<&'static Job> {
    let jobs = basic_jobs(kernel, is_keyed);
    ensure!(!jobs.is_empty(), "{kernel} takes no --key");
    jobs.iter().copied().find(|job| job.format == format).with_context(|| {
        let names: Vec<&str> = jobs.iter().map(|job| job.format.name()).collect();
        format!("{kernel} does not work on {format}. It takes {}", names.join(", "))
    })
}

impl Apply {
    pub(super) fn check_options(&self, kernel: &KernelFacts) -> Result<()> {
        let name = kernel.name;
        ensure!(kernel.operation != Operation::Convert, "use `blitbench convert` to convert");
        let is_move = matches!(kernel.operation, Operation::Rotate | Operation::Zoom);
        ensure!(
            !is_move,
            "give --{name} to `blitbench convert`, or to `apply` with a kernel that has a source"
        );
        let has_source = basic_jobs(name, false).iter().any(|job| job.source.is_some());
        match (has_source, &self.dst) {
            (false, Some(_)) => bail!("{name} has one frame in, so it takes one file"),
            (true, None) => bail!("{name} takes two files: the source, then the destination"),
            _ => {}
        }
        ensure!(self.key.is_some() || !kernel.uses_key, "{name} needs --key");
        ensure!(self.colour.is_none() || kernel.uses_colour, "{name} takes no --colour");
        ensure!(self.moves.is_none() || has_source, "{name} has no source to --mirror, --rotate or --zoom");
        let for_modes = [
            ("--modulate", self.modulate.is_some()),
            ("--recolour", self.recolour.is_some()),
            ("--src-format", self.src_format.is_some()),
        ];
        for (option, is_given) in for_modes {
            ensure!(
                !is_given || draws_in_a_mode(kernel),
                "{name} takes no {option}. The modes do, such as over and add"
            );
        }
        Ok(())
    }

    /// The format that keeps what the result holds, of those that the kernel takes.
    pub(super) fn default_format(
        &self,
        kernel: &KernelFacts,
        src: Option<&Loaded>,
        dst: &Loaded,
    ) -> PixelFormat {
        let jobs = basic_jobs(kernel.name, false);
        let takes_source_whole = fixed_source(kernel).is_none() && !draws_in_a_mode(kernel);
        let has_transparency =
            dst.has_transparency() || takes_source_whole && src.is_some_and(Loaded::has_transparency);
        let takes = |format: PixelFormat| jobs.iter().any(|job| job.format == format);
        match kernel.operation {
            Operation::OverPremultiplied => PixelFormat::Argb8888Premul,
            Operation::PaletteFade if dst.indexed.is_some() => PixelFormat::Index8,
            _ if !takes(PixelFormat::Xrgb8888) => jobs[0].format,
            _ if has_transparency && !self.losses.drop_alpha => PixelFormat::Argb8888,
            _ => PixelFormat::Xrgb8888,
        }
    }

    pub(super) fn job(&self, kernel: &KernelFacts, src: Option<&Loaded>, format: PixelFormat) -> Result<Job> {
        if let Some(src) = src.filter(|_| draws_in_a_mode(kernel)) {
            return self.mode_job(kernel, src, format);
        }
        let is_keyed = self.key.is_some() && !kernel.uses_key;
        let job = match kernel.operation {
            // A palette's entries have straight alpha.
            Operation::PaletteFade if format == PixelFormat::Index8 => {
                listed_job(facts::SCALE.name, is_keyed, PixelFormat::Argb8888)?
            }
            Operation::PaletteFade if format.has_alpha() => listed_job(facts::SCALE.name, is_keyed, format)?,
            _ => listed_job(kernel.name, is_keyed, format)?,
        };
        let has_opacity = |other: &&Job| {
            (other.kernel.name, other.format, other.variant) == (kernel.name, format, Variant::OPACITY)
        };
        Ok(JOBS.iter().find(has_opacity).filter(|_| self.amount.is_some()).unwrap_or(job).clone())
    }

    fn mode_job(&self, kernel: &KernelFacts, src: &Loaded, format: PixelFormat) -> Result<Job> {
        listed_job(facts::OVER.name, false, format)
            .with_context(|| format!("{} draws on any screen or layer", kernel.name))?;
        let source = match kernel.operation {
            Operation::OverPremultiplied if !src.format.is_premultiplied() => PixelFormat::Argb8888Premul,
            _ if src.format == PixelFormat::Index8 => PixelFormat::Argb8888,
            _ if src.format == PixelFormat::A8 => bail!("a8 has no colour to draw. Use mask, with --colour"),
            _ => src.format,
        };
        let variant = Variant {
            is_keyed: self.key.is_some(),
            is_modulated: self.modulate.is_some(),
            is_recoloured: self.recolour.is_some(),
            ..Variant::PLAIN
        };
        // `add` and `multiply` have a loop of their own for frames of one format, which also blends a spare byte.
        let is_plain =
            source == format && self.amount.is_none() && !variant.is_modulated && !variant.is_recoloured;
        let own_loop = listed_job(kernel.name, variant.is_keyed, format)
            .ok()
            .filter(|job| is_plain && job.source == Some(source));
        let mode = if kernel.operation.is_mode() { *kernel } else { facts::OVER };
        let paint =
            || with_cases(paints::job(mode, source, format, variant.from(source)), blit_harness::FAMILIES);
        Ok(own_loop.cloned().unwrap_or_else(paint))
    }

    pub(super) fn case<'a>(&self, job: &'a Job) -> Result<&'a Case> {
        let Some(backend) = self.backend else { return job.default_case().context("the job has no backend") };
        ensure!(backend.is_available(), Error::BackendUnavailable(backend.name()));
        Ok(job
            .cases
            .iter()
            .find(|case| case.backend == backend.name())
            .ok_or(Error::BackendUnsupported(backend.name()))?)
    }
}
