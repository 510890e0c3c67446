//! The advice in words.

use blit_catalogue::facts;
use blit_judge::{Advice, Choice, CostUnit, Doubt, Technique};
use blit_measure::KernelFacts;

use crate::table::Cell;

fn cost(advice: &Advice, technique: &Technique) -> String {
    let of_what = if advice.unit == CostUnit::Microseconds { "frame" } else { "pixel" };
    format!("{} {} a {of_what}", Cell::rounded(technique.cost), advice.unit.name())
}

fn error(technique: &Technique) -> String {
    match technique.error {
        Some(error) if error < 1.0 => format!("is at most {error:.2} of a step off"),
        Some(error) => format!("is up to {error:.2} steps off"),
        None => "has an error that was not measured".into(),
    }
}

/// What the kernel that was not chosen would cost or save.
fn other_side(choice: &Choice) -> Option<String> {
    let (chosen, exact) = choice.chosen.as_ref().zip(choice.exact.as_ref())?;
    if chosen.name != exact.name {
        return Some(format!(
            "The exact {} costs {:.2} times as much.",
            exact.name,
            exact.cost / chosen.cost
        ));
    }
    let other = choice.runner_up.as_ref()?;
    let (name, saving) = (&other.name, (100.0 * (1.0 - other.cost / exact.cost)).round());
    Some(if saving < 1.0 {
        "No approximation with a choice of alphas is cheaper.".into()
    } else if choice.is_too_noisy() {
        format!("{name} seems to save {saving}%, and {}, but the run was too noisy to be sure.", error(other))
    } else if choice.is_runner_up_accurate() {
        format!("{name} would save about {saving}%, and {}. To be advised it must save 20%.", error(other))
    } else {
        format!("The cheapest approximation, {name}, would save {saving}%, but {}.", error(other))
    })
}

pub fn doubts(advice: &Advice) -> Vec<String> {
    let sentence = |doubt: &Doubt| match doubt {
        Doubt::NotMeasured(name) if *name == facts::LERP.name => {
            format!("Cannot tell whether an approximation would pay: {name} was not measured.")
        }
        Doubt::NotMeasured(name) => format!("Cannot tell whether {name} would pay: it was not measured."),
        Doubt::OtherBackend(backend) => {
            format!("This is for {backend}, since the default backend was not timed.")
        }
    };
    advice.doubts.iter().map(sentence).collect()
}

fn with_cost(advice: &Advice, cost: Option<String>) -> String {
    let blend = &advice.blend;
    let opening = format!("Use {}, {}.", blend.kernel.name, blend.kernel.summary);
    [opening]
        .into_iter()
        .chain(cost)
        .chain(other_side(blend))
        .chain(doubts(advice))
        .collect::<Vec<_>>()
        .join(" ")
}

/// The blend to use, its cost and its error, the other side of the trade, and any doubt.
pub fn recommendation(advice: &Advice) -> String {
    let chosen = advice.blend.chosen.as_ref();
    with_cost(
        advice,
        chosen.map(|chosen| format!("It takes {}, and {}.", cost(advice, chosen), error(chosen))),
    )
}

/// The same with no cost, for a reader who chooses the frame's size.
pub fn at_any_size(advice: &Advice) -> String {
    with_cost(advice, advice.blend.chosen.as_ref().map(|chosen| format!("It {}.", error(chosen))))
}

/// A short line each on fades, on exactly 50%, and on doing without vectors.
pub fn asides(advice: &Advice) -> Vec<String> {
    let line = |opening: &str, advice: &Advice, kernels: &[&KernelFacts]| {
        let figures = |kernel: &&KernelFacts| {
            let technique = advice.technique(kernel.name)?;
            Some(format!("{} takes {}, and {}.", kernel.name, cost(advice, technique), error(technique)))
        };
        let sentences: Vec<String> = kernels.iter().filter_map(figures).collect();
        (!sentences.is_empty()).then(|| format!("{opening}, {}", sentences.join(" ")))
    };
    let plain = advice.without_vectors.as_deref();
    let lines = [
        line("To fade", advice, &[&facts::DIM, &facts::SCALE]),
        line("For exactly 50%", advice, &[&facts::AVERAGE]),
        plain.and_then(|plain| line("Without vectors", plain, &[&facts::LERP, &facts::PACKED])),
    ];
    lines.into_iter().flatten().collect()
}

pub fn lines(advice: &Advice) -> Vec<String> {
    [vec![recommendation(advice)], asides(advice)].concat()
}
