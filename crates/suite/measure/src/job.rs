//! A job is a kernel on one format. A case is one way to do a job.

use anyhow::Result;
use blit_pixels::PixelFormat;

use crate::prelude::*;
use crate::{
    Backend, Bound, Call, DEFAULT_BACKEND, Id, KernelFacts, Operation, Params, Picture, Probe, Variant,
};

type Bind = dyn for<'a> Fn(Call<'a>) -> Result<Bound<'a>> + Send + Sync;

/// Code that does a job. Binding it to a call does the set-up, which is never timed.
#[derive(Clone)]
pub struct Route {
    /// Which of a peer's routes it is. It may be empty.
    pub name: &'static str,
    /// Whether a program would plainly call it: it is the documented call for the job, on the pixels as they are.
    pub is_plain: bool,
    pub bind: Shared<Bind>,
}

impl Route {
    pub fn new(
        name: &'static str,
        bind: impl for<'a> Fn(Call<'a>) -> Result<Bound<'a>> + Send + Sync + 'static,
    ) -> Self {
        Self { name, is_plain: true, bind: Shared::new(bind) }
    }

    #[must_use]
    pub fn plain_if(self, is_plain: bool) -> Self {
        Self { is_plain, ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Library,
    /// Another project's code. It gets only aligned, top-down frames and valid premultiplied pixels.
    Peer,
    Custom,
}

/// How `blitbench` loads a plug-in's case again.
#[derive(Clone)]
pub struct LoadedAs {
    /// The backend name that it then has.
    pub name: String,
    pub options: String,
}

#[derive(Clone)]
pub struct Case {
    pub backend: String,
    pub origin: Origin,
    /// Every route is checked, and the fastest is reported.
    pub routes: Vec<Route>,
    /// The most steps by which a channel may miss the reference. `None` demands every bit.
    pub tolerance: Option<u32>,
    pub in_place_only: bool,
    /// Whether every row must start at an address that is aligned for its pixels, as C code expects.
    pub needs_aligned_pixels: bool,
    /// Whether rows must also run from the top, and start at multiples of 4.
    pub needs_aligned_rows: bool,
    pub plugin: Option<LoadedAs>,
}

impl Case {
    /// A case that must give every bit, in place and into a third frame.
    pub fn new(backend: &str, origin: Origin, route: Route) -> Self {
        Self {
            backend: backend.into(),
            origin,
            routes: vec![route],
            tolerance: None,
            in_place_only: false,
            needs_aligned_pixels: false,
            needs_aligned_rows: false,
            plugin: None,
        }
    }
}

/// What a case is wanted for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// It must be right on any pixels, at any amount.
    AnyFrame,
    /// It is checked on the trace's own blits, and is left out if it is wrong on those.
    Trace,
}

type Offer = dyn Fn(&Job, Purpose) -> Result<Case, &'static str> + Send + Sync;

/// A peer or a plug-in that is asked, for each job, for its case or for why it has none.
#[derive(Clone)]
pub struct Rival {
    pub name: String,
    offer: Shared<Offer>,
}

impl Rival {
    pub fn new(
        name: &str,
        offer: impl Fn(&Job, Purpose) -> Result<Case, &'static str> + Send + Sync + 'static,
    ) -> Self {
        Self { name: name.into(), offer: Shared::new(offer) }
    }

    pub fn join(&self, job: &mut Job, purpose: Purpose) {
        let offer = if job.has_rivals {
            (self.offer)(job, purpose)
        } else {
            Err("it cannot be asked for such a draw")
        };
        match offer {
            Ok(case) => {
                job.is_default |= case.origin == Origin::Custom;
                job.cases.push(case);
            }
            Err(reason) => job.absent.push((self.name.clone(), reason)),
        }
    }
}

#[derive(Clone)]
pub struct Job {
    pub kernel: KernelFacts,
    pub format: PixelFormat,
    /// `None` for a kernel with one frame in.
    pub source: Option<PixelFormat>,
    pub variant: Variant,
    /// Whether a run with no filter times it.
    pub is_default: bool,
    /// Whether it is timed on sprites as well as on frames.
    pub has_sprites: bool,
    /// Whether the interfaces of peers and plug-ins can describe it.
    pub has_rivals: bool,
    /// For a kernel with several algorithms, the one that a backend of the library runs on rows of a given width.
    pub algorithm: fn(Option<Backend>, u32) -> &'static str,
    pub cases: Vec<Case>,
    /// Each rival that has no case, with its reason.
    pub absent: Vec<(String, &'static str)>,
}

impl Job {
    /// A plain job with no cases yet.
    pub fn new(kernel: KernelFacts, source: Option<PixelFormat>, format: PixelFormat) -> Self {
        let is_default = kernel.default_formats.contains(&format);
        Self {
            kernel,
            format,
            source,
            variant: Variant::PLAIN,
            is_default,
            has_sprites: false,
            has_rivals: true,
            algorithm: |_, _| "",
            cases: Vec::new(),
            absent: Vec::new(),
        }
    }

    pub fn id(&self) -> String {
        self.id_on("")
    }

    pub fn case_id(&self, case: &Case) -> String {
        self.id_on(&case.backend)
    }

    pub fn id_on(&self, backend: &str) -> String {
        let variant = &self.variant.to_string();
        Id { kernel: self.kernel.name, format: self.format.name(), backend, variant }.to_string()
    }

    pub fn uses_key(&self) -> bool {
        self.variant.is_keyed || self.kernel.uses_key
    }

    pub fn reads_destination(&self) -> bool {
        self.variant.is_keyed || !self.kernel.ignores_destination
    }

    /// By how many degrees clockwise it rotates its source.
    pub fn degrees(&self) -> u32 {
        if self.kernel.operation == Operation::Rotate {
            self.variant.by.unwrap_or(90)
        } else {
            self.variant.moves.0
        }
    }

    pub fn zoom(&self) -> u32 {
        if self.kernel.operation == Operation::Zoom {
            self.variant.by.unwrap_or(2)
        } else {
            if self.variant.is_zoomed { 2 } else { self.variant.moves.1 }
        }
    }

    /// Whether it rotates or zooms.
    pub fn moves(&self) -> bool {
        (self.degrees(), self.zoom()) != (0, 1)
    }

    /// The format of the source as the code reads it. A masked job's reference reads it merged with its alphas.
    pub fn source_as_it_lies(&self) -> Option<PixelFormat> {
        if self.variant.is_masked { self.variant.from.or(Some(self.format)) } else { self.source }
    }

    pub fn source_has_alpha(&self) -> bool {
        self.source.is_some_and(PixelFormat::has_alpha)
    }

    pub fn source_bytes(&self) -> usize {
        self.source.map_or(0, PixelFormat::bytes)
    }

    pub fn params_at(&self, level: u32) -> Params {
        let params = Params::new(self.kernel.amount.at(level));
        Params {
            key: params.key & self.source.unwrap_or(self.format).largest_value(),
            colour: params.colour & self.format.largest_value(),
            clut: self.kernel.clut.into(),
            ..params
        }
    }

    pub fn timed_params(&self) -> Params {
        self.params_at(self.kernel.amount.timed)
    }

    /// What a case of the library runs on rows of this width, if that is one of several algorithms or a fallback.
    pub fn algorithm_of(&self, case: &Case, width: u32) -> &'static str {
        let fallback = || {
            let (src, params, probe) =
                (Picture::blank((width, 1), self.source_bytes()), self.timed_params(), Probe::default());
            let Picture { mut bytes, layout } = Picture::blank((width, 1), self.format.bytes());
            let regions = [layout.whole()];
            let call = Call { probe: Some(&probe), ..Call::in_place(src.frame(), layout, &regions, &params) };
            (case.routes[0].bind)(call).and_then(|mut bound| bound(&mut bytes)).map(|()| probe.fallback.get())
        };
        match (self.algorithm)(Backend::from_name(&case.backend), width) {
            // Only the adapter passes a probe on, and it can write a third frame.
            "" if !case.in_place_only => fallback().unwrap_or_default(),
            name => name,
        }
    }

    /// The case that users get by default, or else the last one.
    pub fn default_case(&self) -> Option<&Case> {
        self.cases.iter().find(|case| case.backend == DEFAULT_BACKEND).or(self.cases.last())
    }
}
