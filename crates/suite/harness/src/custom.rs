//! A user's own function as one more backend.

use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use blit_host::names;
use blit_measure::{Bound, Call, Case, DEFAULT_BACKEND, Job, Origin, Route};

/// One row for your function to blend in place. Its slices may have any alignment.
#[derive(Debug)]
#[non_exhaustive]
pub struct Row<'a> {
    /// The source's bytes. It is empty for a kernel with one frame in, such as a fade.
    pub src: &'a [u8],
    /// The destination's bytes.
    pub dst: &'a mut [u8],
    /// The kernel's amount, in its own units: 0 to 255 for `lerp`, 0.0 to 1.0 for `float`.
    pub amount: f32,
    /// The colour key, as a pixel value, for `shadow` and the `keyed` variants.
    pub key: u32,
    /// The colour, as a pixel value, for `fill` and `mask`.
    pub colour: u32,
    /// The column and row of the first pixel, for `stipple` and dither.
    pub at: (u32, u32),
}

/// Your function, and the kernel and format whose job it does.
pub struct Custom {
    kernel: String,
    format: String,
    variant: String,
    case: Case,
}

impl Custom {
    /// A backend called `name` that must give the reference's every bit.
    pub fn new(
        kernel: &str,
        format: &str,
        name: &str,
        blend: impl Fn(Row<'_>) + Send + Sync + 'static,
    ) -> Self {
        let blend = Arc::new(blend);
        let route = Route::new("", move |call| Ok(row_by_row(call, Arc::clone(&blend))));
        Self::from_case(
            kernel,
            format,
            Case { in_place_only: true, ..Case::new(name, Origin::Custom, route) },
        )
    }

    #[doc(hidden)]
    pub fn from_case(kernel: &str, format: &str, case: Case) -> Self {
        Self { kernel: kernel.into(), format: format.into(), variant: String::new(), case }
    }

    /// Lets each channel, alpha included, miss the reference by this many steps. Spare bits go unchecked.
    #[must_use]
    pub fn within(mut self, steps: u32) -> Self {
        self.case.tolerance = Some(steps);
        self
    }

    /// Joins a variant of the kernel, such as `keyed`, or `from-xrgb8888` of `convert`.
    #[must_use]
    pub fn variant(self, variant: &str) -> Self {
        Self { variant: variant.into(), ..self }
    }

    pub(crate) fn join(&self, jobs: &mut [Job]) -> Result<()> {
        let kernel = names::kernel(&self.kernel)?.name;
        let format = names::format(&self.format)?;
        let job = jobs
            .iter_mut()
            .find(|job| {
                (job.kernel.name, job.format) == (kernel, format) && job.variant.to_string() == self.variant
            })
            .with_context(|| {
                format!("{kernel} has no job for {format} with the variant '{}'", self.variant)
            })?;
        ensure!(
            !job.moves() || self.case.needs_aligned_pixels,
            "{kernel} needs more than a row, so it takes only a C plug-in"
        );
        let name = &self.case.backend;
        ensure!(!name.is_empty() && !name.contains('/'), "the backend name '{name}' is empty or has a slash");
        let is_taken = names::backend(name).is_ok()
            || name == DEFAULT_BACKEND
            || job.cases.iter().any(|case| case.backend == *name);
        ensure!(!is_taken, "the backend name '{name}' is taken");
        job.is_default = true;
        job.cases.push(self.case.clone());
        Ok(())
    }
}

fn row_by_row<'a>(call: Call<'a>, blend: Arc<impl Fn(Row<'_>) + 'a>) -> Bound<'a> {
    Box::new(move |out| {
        for &rect in call.regions {
            for y in rect.y..rect.y + rect.height {
                blend(Row {
                    src: &call.src.bytes[call.src.layout.span(rect, y)],
                    dst: &mut out[call.out.span(rect, y)],
                    amount: call.params.amount,
                    key: call.params.key,
                    colour: call.params.colour,
                    at: (rect.x, y),
                });
            }
        }
        Ok(())
    })
}
