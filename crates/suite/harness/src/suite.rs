use anyhow::{Context, Result, bail, ensure};
use blit_catalogue::traces;
use blit_host::check::{self, Depth};
use blit_host::traces::Traces;
use blit_host::{machine, names, timing};
use blit_judge::unique;
use blit_measure::records::{RunSettings, TRACE};
use blit_measure::timing::{Buffers, Trial};
use blit_measure::trace::{Request, Trace};
use blit_measure::{Case, Id, Job, PixelFormat, Purpose, Rival};
use regex::Regex;

use crate::{Accuracy, Checked, Custom, Results, Settings, accuracy};

/// A set of cases. Each is one backend of one kernel and format, with the id `kernel/format/backend`.
#[derive(Clone)]
pub struct Suite {
    pub(crate) jobs: Vec<Job>,
    /// With the cases that the filters have left out. A trace needs all its jobs.
    all_jobs: Vec<Job>,
    /// They have joined `jobs`. A trace asks them again for each of its own.
    rivals: Vec<Rival>,
    pub(crate) filters: Vec<Regex>,
}

impl Default for Suite {
    fn default() -> Self {
        Self::new()
    }
}

impl Suite {
    /// Every built-in kernel, on every backend that this CPU has. Without the `builtin` feature,
    /// the suite has no cases until you register one.
    pub fn new() -> Self {
        Self::from_jobs(crate::jobs())
    }

    #[doc(hidden)]
    pub fn from_jobs(jobs: Vec<Job>) -> Self {
        Self { all_jobs: jobs.clone(), jobs, rivals: Vec::new(), filters: Vec::new() }
    }

    #[doc(hidden)]
    pub fn jobs(&self) -> &[Job] {
        &self.jobs
    }

    /// Adds your function as one more backend.
    ///
    /// # Errors
    /// An unknown kernel, format or variant, or a backend name that is taken.
    pub fn register(mut self, custom: Custom) -> Result<Self> {
        custom.join(&mut self.jobs)?;
        custom.join(&mut self.all_jobs)?;
        Ok(self)
    }

    #[doc(hidden)]
    pub fn join(mut self, rival: Rival) -> Result<Self> {
        self.check_is_free(&rival.name)?;
        self.jobs.iter_mut().for_each(|job| rival.join(job, Purpose::AnyFrame));
        self.rivals.push(rival);
        Ok(self)
    }

    fn check_is_free(&self, name: &str) -> Result<()> {
        let is_taken = names::backend(name).is_ok() || self.backends().any(|backend| backend == name);
        ensure!(!is_taken, "the backend name '{name}' is taken");
        Ok(())
    }

    fn backends(&self) -> impl Iterator<Item = &str> {
        let cases = self.all_jobs.iter().flat_map(|job| &job.cases);
        cases.map(|case| &*case.backend).chain(self.rivals.iter().map(|rival| &*rival.name))
    }

    /// Keeps the cases whose id holds a match for this regular expression.
    ///
    /// # Errors
    /// A malformed expression, or one that matches nothing.
    pub fn filter(mut self, pattern: &str) -> Result<Self> {
        let regex = Regex::new(pattern).with_context(|| format!("the filter '{pattern}' is malformed"))?;
        let mut jobs = self.jobs.clone();
        for (kept, job) in jobs.iter_mut().zip(&self.jobs) {
            kept.cases.retain(|case| regex.is_match(&job.case_id(case)));
            kept.absent.retain(|(rival, _)| regex.is_match(&job.id_on(rival)));
        }
        jobs.retain(|job| !job.cases.is_empty());
        if jobs.is_empty() && !self.has_trace_for(&regex) {
            bail!("no case matches the filter '{pattern}'. {}", self.hint(pattern));
        }
        self.jobs = jobs;
        self.filters.push(regex);
        Ok(self)
    }

    fn has_trace_for(&self, filter: &Regex) -> bool {
        let id =
            |variant, backend| Id { kernel: TRACE, format: PixelFormat::Rgb565.name(), backend, variant };
        let backends = unique(self.backends());
        traces::ALL
            .iter()
            .any(|(name, _)| backends.iter().any(|backend| filter.is_match(&id(name, backend).to_string())))
    }

    fn job_for(&self, request: &Request<'_>) -> Option<Job> {
        let mut job = blit_catalogue::job_for(&self.all_jobs, crate::FAMILIES, request)?;
        self.rivals.iter().for_each(|rival| rival.join(&mut job, Purpose::Trace));
        Some(job)
    }

    /// The built-in traces that the filters keep.
    pub(crate) fn built_in_traces(&self) -> Result<Vec<(String, Trace)>> {
        let are_kept =
            cfg!(feature = "builtin") && self.filters.iter().all(|filter| self.has_trace_for(filter));
        traces::ALL.iter().filter(|_| are_kept).map(|&(name, draw)| Ok((name.into(), draw()?))).collect()
    }

    fn hint(&self, pattern: &str) -> String {
        let segments =
            self.cases().flat_map(|(job, case)| [job.kernel.name, job.format.name(), &case.backend]);
        let mut known: Vec<&str> = segments.collect();
        known.sort_unstable();
        known.dedup();
        let unknown = pattern.trim_matches(['^', '$']).split('/').find(|segment| !known.contains(segment));
        match unknown.map(|segment| (names::backend(segment), names::nearest(segment, known.iter().copied())))
        {
            Some((Ok(backend), _)) if !backend.is_available() => {
                format!("This CPU cannot run the {backend} backend.")
            }
            Some((_, Some(near))) => format!("Did you mean '{near}'?"),
            _ => "Ids are kernel/format/backend: see `blitbench list`.".into(),
        }
    }

    #[doc(hidden)]
    pub fn cases(&self) -> impl Iterator<Item = (&Job, &Case)> {
        self.jobs.iter().flat_map(|job| job.cases.iter().map(move |case| (job, case)))
    }

    /// Holds every case to the reference. The same seed gives the same inputs.
    pub fn check(&self, seed: u64) -> Checked {
        check::run(&self.jobs, seed, Depth::Full)
    }

    /// Measures each kernel's error against the real-valued blend.
    ///
    /// # Errors
    /// A case that refuses to run.
    pub fn accuracy(&self) -> Result<Accuracy> {
        accuracy::measure(&self.jobs, self.filters.clone())
    }

    /// Times the cases beside the floor: the common ones, or all that a filter kept.
    ///
    /// A case whose output is wrong is not timed, and is listed in [`Results::failures`].
    ///
    /// # Errors
    /// A frame size that is empty or too large, or a core that cannot be used.
    pub fn run(&self, settings: &Settings) -> Result<Results> {
        self.run_with(Vec::new(), settings)
    }

    #[doc(hidden)]
    pub fn run_with(&self, more_traces: Vec<(String, Trace)>, settings: &Settings) -> Result<Results> {
        let trials = settings.plan(self)?;
        let mut traces =
            if settings.scope(self).takes_traces() { self.built_in_traces()? } else { Vec::new() };
        traces.extend(more_traces);
        self.time(trials, traces, settings, settings.recorded(self))
    }

    /// Checks and times traces, each under its name, on every backend that has any of their jobs. A filter is searched
    /// for in `trace/format/backend/name`. Of the settings, only `rounds` and `core` apply.
    ///
    /// # Errors
    /// A blit that no kernel does, or a core that cannot be used.
    pub fn replay(&self, traces: Vec<(String, Trace)>, settings: &Settings) -> Result<Results> {
        settings.plan(self)?;
        let recorded = RunSettings { complete: false, ..settings.recorded(self) };
        self.time(Vec::new(), traces, settings, recorded)
    }

    fn time(
        &self,
        trials: Vec<Trial<'_>>,
        traces: Vec<(String, Trace)>,
        settings: &Settings,
        recorded: RunSettings,
    ) -> Result<Results> {
        let core = machine::choose_core(settings.core)?;
        let mut buffers =
            Buffers::new(&trials, settings.frame_size(), settings.pictures.as_ref())?.with_spare_pages()?;
        let traces = Traces { traces, job_for: &|request| self.job_for(request), filters: &self.filters };
        timing::run(trials, &traces, &mut buffers, core, recorded, timing::TIME_FOR_ROUNDS).map(Results::new)
    }
}
