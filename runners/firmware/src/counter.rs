//! The firmware's clock: instructions under QEMU, and cycles on a board.

use core::hint::black_box;

use anyhow::{Context, Result, ensure};
use blit_measure::records::Unit;
use blit_measure::timing::Clock;

use crate::cpu::{start_counter, ticks_during};

pub const UNIT: Unit = if cfg!(feature = "board") { Unit::Cycles } else { Unit::Instructions };
const WRAPPED: &str = "the counter wrapped";
const NOPS: u32 = 400;
const TURNS: u32 = 500;

#[inline(never)]
fn nops<const COUNT: u32>() {
    // SAFETY: they do nothing.
    unsafe { core::arch::asm!(".rept {count}", "nop", ".endr", count = const COUNT) };
}

/// The cycle model finds these three by name. The work that was counted last was the empty call.
#[inline(never)]
fn mark_idle() {
    black_box(0);
}

/// The work that was counted last belongs to the next sample.
#[inline(never)]
pub fn mark_piece() {
    black_box(2);
}

/// The pieces so far are the next count in the file, or the next part of a trace's count.
#[inline(never)]
pub fn mark_sample() {
    black_box(1);
}

pub struct Counter {
    ticks_per_unit: f64,
    /// What reading the counter costs.
    idle_ticks: u32,
}

impl Counter {
    pub fn start() -> Result<Self> {
        start_counter();
        let turns_of =
            |work: fn()| ticks_during(&mut || (0..TURNS).for_each(|_| black_box(work)())).context(WRAPPED);
        let ticks_of_nops = turns_of(nops::<NOPS>)?.saturating_sub(turns_of(nops::<0>)?);
        ensure!(ticks_of_nops > 0, "the counter stands still");
        let per_instruction = f64::from(ticks_of_nops) / f64::from(NOPS * TURNS);
        // QEMU's ratio is a round number, which the counter's own step would blur.
        let rounded = f64::from((per_instruction * 100.0 + 0.5) as u32) / 100.0;
        let idle_ticks = ticks_during(&mut || {}).context(WRAPPED)?;
        mark_idle();
        Ok(Self { ticks_per_unit: if UNIT == Unit::Cycles { 1.0 } else { rounded }, idle_ticks })
    }

    /// Refuses what [`measure`](Clock::measure) gave for a counter that wrapped or stood still.
    pub fn checked(count: f64) -> Result<f64> {
        ensure!(count.is_finite(), WRAPPED);
        ensure!(count > 0.0, "the counter stands still");
        Ok(count)
    }
}

impl Clock for Counter {
    fn measure(&self, work: &mut dyn FnMut()) -> f64 {
        let Some(ticks) = ticks_during(work) else { return f64::INFINITY };
        let ticks = ticks.saturating_sub(self.idle_ticks);
        f64::from((f64::from(ticks) / self.ticks_per_unit + 0.5) as u32)
    }

    /// A count repeats, so one call is enough.
    fn shortest_sample(&self) -> f64 {
        0.0
    }

    fn round(&self) -> f64 {
        0.0
    }

    fn step(&self) -> f64 {
        1.0
    }
}
