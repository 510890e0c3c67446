//! pixman, SDL, libyuv, tiny-skia and garb as further rows of the catalogue.
//!
//! The C libraries are loaded at run time, so building needs none of them. This crate is internal to
//! the suite and has no stable API.
#![doc(hidden)]

mod garb;
mod inputs;
mod library;
mod libyuv;
mod libyuv_moves;
mod moves;
mod pixman;
mod sdl;
mod tiny_skia;

use std::collections::BTreeMap;

use anyhow::Result;
use blit_measure::{Case, Job, Origin, Purpose, Rival, Route};

use inputs::Task;

/// How a peer does one job.
struct Offer {
    routes: Vec<Route>,
    /// The most steps by which it misses the reference.
    tolerance: u32,
    in_place_only: bool,
}

/// An offer, or why there is none.
type Answer = Result<Offer, &'static str>;

const NO_OPERATION: &str = "it has no such operation";
const NO_FORMAT: &str = "it has no such operation on these formats";
const NO_ADAPTER: &str = "the suite has no adapter for this effect or kind of source";

trait Peer: Send + Sync {
    fn version(&self) -> String;
    fn offer(&self, job: &Job, task: Task) -> Answer;

    /// For a job that rotates or zooms.
    fn offer_to_move(&self, _job: &Job) -> Answer {
        Err(NO_OPERATION)
    }
}

/// The peers that loaded.
#[derive(Default)]
pub struct LoadedPeers {
    pub rivals: Vec<Rival>,
    pub versions: BTreeMap<String, String>,
    /// A line for each peer that did not load, which says how to install it.
    pub absent: Vec<String>,
}

fn rival(name: &'static str, peer: Box<dyn Peer>) -> Rival {
    Rival::new(name, move |job, purpose: Purpose| {
        let task = Task::of(job, purpose)?;
        let Offer { routes, tolerance, in_place_only } =
            if job.moves() { peer.offer_to_move(job) } else { peer.offer(job, task) }?;
        let first = routes.first().ok_or(NO_FORMAT)?.clone();
        Ok(Case {
            routes,
            tolerance: Some(tolerance),
            in_place_only,
            needs_aligned_pixels: true,
            needs_aligned_rows: true,
            ..Case::new(name, Origin::Peer, first)
        })
    })
}

pub fn load() -> LoadedPeers {
    type Load = fn() -> Result<Box<dyn Peer>>;
    let peers: [(&str, Load, &str); 6] = [
        (
            "pixman",
            pixman::load,
            "`apt install libpixman-1-0`, `brew install pixman`, or conda-forge's pixman",
        ),
        ("sdl3", sdl::load_version_3, "`apt install libsdl3-0`, `brew install sdl3`, or conda-forge's sdl3"),
        (
            "sdl2",
            sdl::load_version_2,
            "`apt install libsdl2-2.0-0`, `brew install sdl2`, or conda-forge's sdl2",
        ),
        ("libyuv", libyuv::load, "`apt install libyuv0`"),
        ("tiny-skia", tiny_skia::load, "cargo"),
        ("garb", garb::load, "cargo"),
    ];
    let mut loaded = LoadedPeers::default();
    for (name, load, source) in peers {
        match load() {
            Err(error) => {
                loaded.absent.push(format!("{name} is absent ({error:#}). Install it with {source}."))
            }
            Ok(peer) => {
                loaded.versions.insert(name.into(), peer.version());
                loaded.rivals.push(rival(name, peer));
            }
        }
    }
    loaded
}
