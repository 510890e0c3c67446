//! The check's inputs are what its documentation says. A spy records what the kernel is given.

use std::collections::HashSet;
use std::hash::Hash;
use std::sync::{Arc, Mutex};

use blit_host::check::{self, Depth};
use blit_measure::reference::Fields;
use blit_measure::{Call, Origin};

use crate::{job, meddled};

fn seen<T: Eq + Hash + Send + 'static>(
    id: &str,
    depth: Depth,
    note: impl Fn(&Call<'_>, &[u8], &mut HashSet<T>) + Clone + Send + Sync + 'static,
) -> HashSet<T> {
    let notes = Arc::new(Mutex::new(HashSet::new()));
    let shared = Arc::clone(&notes);
    let mut spy = meddled(id, move |call, before, _| note(call, before, &mut shared.lock().unwrap()));
    // A user's function also gets whole displays, where chance could fill a gap in the sweeps.
    spy.cases[0].origin = Origin::Library;
    assert!(check::run(&[spy], 3, depth).passed());
    std::mem::take(&mut notes.lock().unwrap())
}

/// The distinct values of `key(call, s, d, x, y)` over the pixels that are blended in place.
fn pixels<T: Eq + Hash + Send + 'static>(
    id: &str,
    depth: Depth,
    key: fn(&Call<'_>, u32, u32, (u32, u32)) -> T,
) -> HashSet<T> {
    let job = job(id);
    let (source, format) = (Fields::of(job.source.unwrap_or(job.format)), Fields::of(job.format));
    seen(id, depth, move |call, before, notes| {
        // Full frames are left out, so that chance cannot fill a gap in the sweeps.
        let rect = call.regions[0];
        for y in (rect.y..rect.y + rect.height).filter(|_| call.dst.is_none() && rect.width != 640) {
            for x in rect.x..rect.x + rect.width {
                let s = source.read(call.src.bytes.get(call.src.layout.offset(x, y)..).unwrap_or_default());
                notes.insert(key(call, s, format.read(&before[call.out.offset(x, y)..]), (x, y)));
            }
        }
    })
}

#[test]
fn every_pair_of_channel_values_at_every_amount() {
    let greens = pixels("shift16/rgb565", Depth::Full, |call, s, d, _| {
        (call.params.level(), s >> 5 & 63, d >> 5 & 63)
    });
    assert_eq!(greens.len(), 17 * 64 * 64);
    assert_eq!(pixels("add/xrgb8888", Depth::Full, |_, s, d, _| (s >> 24, d >> 24)).len(), 1 << 16);
    assert_eq!(
        pixels("scale/rgb888", Depth::Full, |call, _, d, _| (call.params.amount as u32, d >> 16)).len(),
        257 * 256
    );
}

#[test]
fn every_alpha_with_every_colour_and_every_opacity() {
    assert_eq!(
        pixels("mask/rgb555", Depth::Full, |call, s, d, _| (call.params.colour & 31, s, d & 31)).len(),
        32 * 256 * 32
    );
    let triples = pixels("over/rgb555", Depth::Full, |call, s, d, _| {
        if call.params.level() == 255 {
            (255, s >> 24, s & 255, d & 31)
        } else {
            (call.params.level(), s >> 24, 0, 0)
        }
    });
    assert_eq!(triples.len(), 256 * 256 * 32 + 255 * 256);
}

#[test]
fn every_word_for_tables_and_every_cell_for_dither() {
    assert_eq!(pixels("tint/rgb565", Depth::Full, |_, _, d, _| d).len(), 1 << 16);
    assert_eq!(pixels("convert/rgb888/from-rgb565", Depth::Full, |_, s, _, _| s).len(), 1 << 16);
    let cells =
        pixels("convert/rgb565/from-rgb888-dither", Depth::Full, |_, s, _, (x, y)| (s & 255, x % 4, y % 4));
    assert_eq!(cells.len(), 256 * 16);
}

#[test]
fn every_width_in_both_modes() {
    let shapes = seen("halve/rgb565", Depth::Quick, |call, _, notes| {
        _ = notes.insert((call.regions[0].width, call.dst.is_some()))
    });
    assert!((0..=200).all(|width| shapes.contains(&(width, true)) && shapes.contains(&(width, false))));
}

#[test]
fn awkward_layouts() {
    let facts = seen("halve/rgb565", Depth::Quick, |call, _, notes| {
        let (rect, out, src) = (call.regions[0], call.out, call.src);
        let facts = [
            out.pitch % 2 == 1,
            out.pitch == 2 * out.width as usize
                && src.layout == out
                && rect == out.whole()
                && rect.height > 1,
            out.bottom_up && !src.layout.bottom_up,
            call.dst.is_some_and(|dst| dst.layout.pitch != out.pitch),
            src.bytes.as_ptr().addr() % 2 == 1 && !src.bytes.is_empty(),
            src.bytes.as_ptr().addr().is_multiple_of(4096) && !src.bytes.is_empty(),
            src.bytes.as_ptr_range().end.addr().is_multiple_of(4096) && !src.bytes.is_empty(),
            rect.x > 0 && rect.y > 0 && rect.x + rect.width < out.width && rect.y + rect.height < out.height,
            rect.height == 0,
            call.dst.is_some_and(|dst| dst.bytes.as_ptr().addr() % 2 == 1 && !dst.bytes.is_empty()),
            rect.width < 16 && rect.width * rect.height > 128,
        ];
        notes.extend((0..).zip(facts).filter(|fact| fact.1).map(|fact: (u32, bool)| fact.0));
    });
    assert_eq!(facts, (0..11).collect());
}

#[test]
fn keys_that_match_and_nearly_match() {
    let misses = pixels("copy/xrgb8888/keyed", Depth::Quick, |call, s, _, _| s ^ call.params.key);
    assert!((0..24).all(|bit| misses.iter().any(|miss| miss & 0xFF_FFFF == 1 << bit)));
    assert!(
        misses.iter().filter(|&miss| miss & 0xFF_FFFF == 0).count() > 200,
        "the key under many top bytes"
    );
}

#[test]
fn values_and_amounts_lean_to_the_extremes() {
    let mut values =
        pixels("add/rgb888", Depth::Quick, |call, s, _, at| (s >> 8 & 255, call.regions[0].width, at));
    // Narrow shapes come many times, and a set counts an extreme in one place only once.
    values.retain(|value| value.1 > 68);
    for extreme in [0, 1, 254, 255] {
        assert!(values.iter().filter(|value| value.0 == extreme).count() > values.len() / 10, "{extreme}");
    }
    let amounts =
        seen("float/rgb565", Depth::Quick, |call, _, notes| _ = notes.insert(call.params.amount.to_bits()));
    let amounts: Vec<f32> = amounts.into_iter().map(f32::from_bits).collect();
    assert!(amounts.contains(&0.0) && amounts.contains(&1.0));
    assert!(amounts.iter().filter(|&amount| (0.1..0.9).contains(&(amount * 255.0).fract())).count() > 40);
}

#[test]
fn every_job_is_given_frames_that_take_the_streaming_stores() {
    let streamed = seen("halve/rgb565", Depth::Quick, |call, _, notes| {
        notes.extend((call.is_as_if_huge() && call.dst.is_some()).then_some(call.regions[0].width));
    });
    assert_eq!(streamed, [128, 700, 1100].into());
}
