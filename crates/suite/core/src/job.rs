//! A job is a kernel on one format. A case is one way to do a job.

use std::sync::Arc;

use anyhow::Result;
use blit_kernels::{Backend, PixelFormat};

use crate::{Bound, Call, Kernel, Params};

type Bind = dyn for<'a> Fn(Call<'a>) -> Result<Bound<'a>> + Send + Sync;

/// Code that does a job. Binding it to a call does the set-up, which is never timed.
#[derive(Clone)]
pub struct Route {
    pub name: &'static str,
    pub bind: Arc<Bind>,
}

impl Route {
    pub fn new(
        name: &'static str,
        bind: impl for<'a> Fn(Call<'a>) -> Result<Bound<'a>> + Send + Sync + 'static,
    ) -> Self {
        Self { name, bind: Arc::new(bind) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Library,
    /// Another project's code. It gets only aligned, top-down frames and valid premultiplied pixels.
    Peer,
    Custom,
}

#[derive(Clone)]
pub struct Case {
    pub backend: String,
    pub origin: Origin,
    /// Every route is checked, and the fastest is reported.
    pub routes: Vec<Route>,
    /// The most steps by which a colour channel may miss the reference. `None` demands every bit.
    pub tolerance: Option<u32>,
    pub in_place_only: bool,
}

impl Case {
    pub(crate) fn of_library(backend: Backend, route: Route) -> Self {
        let (backend, routes) = (backend.name().into(), vec![route]);
        Self { backend, origin: Origin::Library, routes, tolerance: None, in_place_only: false }
    }
}

#[derive(Clone)]
pub struct Job {
    pub kernel: Kernel,
    pub format: PixelFormat,
    /// `None` for a kernel with one frame in.
    pub source: Option<PixelFormat>,
    /// The fourth segment of an id, or nothing.
    pub variant: String,
    pub is_keyed: bool,
    pub is_dithered: bool,
    /// Whether a run with no filter times it.
    pub is_default: bool,
    /// The size to time it at, if it does not work on frames.
    pub own_size: Option<(u32, u32)>,
    pub cases: Vec<Case>,
}

impl Job {
    /// `kernel/format`, then the variant if there is one.
    pub fn id(&self) -> String {
        format!("{}/{}/{}", self.kernel.name, self.format, self.variant).trim_end_matches('/').into()
    }

    /// `kernel/format/backend`, then the variant if there is one.
    pub fn case_id(&self, case: &Case) -> String {
        let Self { kernel, format, variant, .. } = self;
        format!("{}/{format}/{}/{variant}", kernel.name, case.backend).trim_end_matches('/').into()
    }

    pub fn uses_key(&self) -> bool {
        self.is_keyed || self.kernel.uses_key
    }

    pub fn reads_destination(&self) -> bool {
        self.is_keyed || !self.kernel.ignores_destination
    }

    pub fn source_has_alpha(&self) -> bool {
        self.source.is_some_and(PixelFormat::has_alpha)
    }

    pub fn is_prepared(&self) -> bool {
        self.variant.ends_with("prepared")
    }

    pub fn source_bytes(&self) -> usize {
        self.source.map_or(0, PixelFormat::bytes)
    }

    pub fn params_at(&self, level: u32) -> Params {
        Params::new(self.kernel.amount.at(level))
    }

    pub fn timed_params(&self) -> Params {
        self.params_at(self.kernel.amount.timed)
    }

    /// The case that the library picks by itself, or else the last one.
    pub fn default_case(&self) -> Option<&Case> {
        let named = |backend: Backend| self.cases.iter().find(|case| case.backend == backend.name());
        named(Backend::best()).or_else(|| named(Backend::Autovec)).or(self.cases.last())
    }
}
