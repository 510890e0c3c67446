//! pixman, SDL, libyuv, tiny-skia and garb as further rows of the catalogue.
//!
//! The C libraries are loaded at run time, so building needs none of them. This crate is internal to
//! the suite and has no stable API.
#![doc(hidden)]

mod garb;
mod inputs;
mod library;
mod libyuv;
mod moves;
mod pixman;
mod sdl;
mod tiny_skia;

use std::collections::BTreeMap;

use anyhow::Result;
use blit_measure::{Case, Job, Origin, PixelFormat, Route};

/// How a peer does one job.
struct Offer {
    routes: Vec<Route>,
    /// The most steps by which it misses the reference.
    tolerance: u32,
    in_place_only: bool,
}

trait Peer {
    fn version(&self) -> String;
    fn offer(&self, job: &Job) -> Option<Offer>;

    /// For a job that rotates or zooms.
    fn offer_to_move(&self, _job: &Job) -> Option<Offer> {
        None
    }
}

/// Which peers joined the catalogue.
#[derive(Debug, Default)]
pub struct LoadedPeers {
    pub versions: BTreeMap<String, String>,
    /// A line for each peer that did not load, which says how to install it.
    pub absent: Vec<String>,
}

/// The adapters have no effects, no layers and no dither. Of the modes they have a sprite, or the destination's format.
fn may_be_raced(job: &Job) -> bool {
    let variant = job.variant;
    let has_effect = variant.is_mirrored || variant.is_modulated || variant.is_recoloured;
    let has_other_source =
        job.kernel.operation.is_mode() && variant.from.is_some_and(|from| from != PixelFormat::Argb8888);
    !(has_effect || variant.is_painted || has_other_source || variant.is_layered || variant.is_dithered)
}

/// Adds a case for each peer that loads, under each job that it does.
pub fn join(jobs: &mut [Job]) -> LoadedPeers {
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
                for job in jobs.iter_mut().filter(|job| may_be_raced(job)) {
                    let offer = if job.moves() { peer.offer_to_move(job) } else { peer.offer(job) };
                    let case = offer.map(|Offer { routes, tolerance, in_place_only }| Case {
                        plugin: None,
                        backend: name.into(),
                        origin: Origin::Peer,
                        routes,
                        tolerance: Some(tolerance),
                        in_place_only,
                        needs_aligned_pixels: true,
                        needs_aligned_rows: true,
                    });
                    job.cases.extend(case);
                }
            }
        }
    }
    loaded
}
