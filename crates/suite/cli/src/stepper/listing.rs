//! Finds the loops in which a call spends its instructions.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt::Write;
use std::ops::RangeInclusive;

use anyhow::{Result, ensure};
use iced_x86::{FastFormatter, Instruction};

use super::steps::steps_of;

const MOST_STEPS: usize = 1_000_000;
/// A loop with a smaller share of the call's instructions is left out.
const LEAST_SHARE: f64 = 0.05;

/// The addresses of each loop that holds no busier one, with the busiest first. A loop ends in a jump back.
fn loops(run: &[Instruction]) -> Vec<RangeInclusive<u64>> {
    let mut turns: BTreeMap<(u64, u64), usize> = BTreeMap::new();
    for [jump, next] in run.array_windows() {
        if (jump.is_jcc_short_or_near() || jump.is_jmp_short_or_near()) && next.ip() <= jump.ip() {
            *turns.entry((next.ip(), jump.ip())).or_default() += 1;
        }
    }
    let mut busiest_first: Vec<_> = turns.into_iter().filter(|&(_, turns)| turns > 1).collect();
    busiest_first.sort_by_key(|&(_, turns)| Reverse(turns));
    let mut inner: Vec<RangeInclusive<u64>> = Vec::new();
    for ((first, last), _) in busiest_first {
        if inner.iter().all(|other| last < *other.start() || first > *other.end()) {
            inner.push(first..=last);
        }
    }
    inner
}

/// Each line has how often its instruction ran, its address and its text.
pub fn inner_loops(pixels: usize, work: &mut dyn FnMut()) -> Result<String> {
    let run: Vec<Instruction> =
        steps_of(MOST_STEPS, work).into_iter().map(|(_, instruction)| instruction).collect();
    ensure!(!run.is_empty(), "this CPU or emulator cannot step through code");
    ensure!(
        run.len() < MOST_STEPS,
        "the call takes more than {MOST_STEPS} instructions: give a smaller --size"
    );
    let mut counts: BTreeMap<u64, (&Instruction, usize)> = BTreeMap::new();
    run.iter().for_each(|instruction| counts.entry(instruction.ip()).or_insert((instruction, 0)).1 += 1);

    let mut formatter = FastFormatter::new();
    formatter.options_mut().set_space_after_operand_separator(true);
    formatter.options_mut().set_use_hex_prefix(true);
    let per_pixel = |count: usize| count as f64 / pixels as f64;
    let mut text =
        format!("The call ran {} instructions, or {:.3} for each pixel.\n", run.len(), per_pixel(run.len()));
    for addresses in loops(&run) {
        let lines = || counts.range(addresses.clone()).map(|(_, &line)| line);
        let total: usize = lines().map(|(_, count)| count).sum();
        if (total as f64) < LEAST_SHARE * run.len() as f64 {
            continue;
        }
        writeln!(
            text,
            "\nAn inner loop of {} instructions ran {:.3} for each pixel:\n",
            lines().count(),
            per_pixel(total)
        )?;
        for (instruction, count) in lines() {
            write!(text, "{count:>7}x  {:X}  ", instruction.ip())?;
            formatter.format(instruction, &mut text);
            text.push('\n');
        }
    }
    Ok(text)
}
