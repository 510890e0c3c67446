//! Which blend and which fade to use.

use blit_catalogue::facts;
use blit_measure::records::{Count, CountFile, ResultFile, Unit};
use blit_measure::{DEFAULT_BACKEND, KernelFacts, PixelFormat, Role};

use crate::{Errors, Groups, Pick, Setting, Technique, Techniques};

/// An approximation is advised only if it costs at most this share of the exact kernel.
const MOST_COST: f64 = 0.8;
/// It must also be off by less than this many steps.
const ERROR_LIMIT: f64 = 2.0;
/// Its cost must be below the limit by this many spreads, so that another run gives the same advice.
const SPREADS: f64 = 3.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CostUnit {
    /// For a frame.
    Microseconds,
    /// For one pixel.
    Counted(Unit),
    ModelledCycles,
}

impl CostUnit {
    pub fn of_counts(file: &CountFile) -> Self {
        if file.is_modelled() { Self::ModelledCycles } else { Self::Counted(file.unit) }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Microseconds => "µs",
            Self::Counted(unit) => unit.name(),
            Self::ModelledCycles => "modelled cycles",
        }
    }
}

/// Why the advice may not be the best.
#[derive(Clone, Debug, PartialEq)]
pub enum Doubt {
    NotMeasured(&'static str),
    /// This backend stands for the default one, which was not timed.
    OtherBackend(String),
}

/// The outcome of the rule for blends.
#[derive(Clone, Debug)]
pub struct Choice {
    pub kernel: &'static KernelFacts,
    /// `None` if the exact kernel was not measured.
    pub chosen: Option<Technique>,
    pub exact: Option<Technique>,
    /// The approximation that came nearest to being chosen, or else the cheapest.
    pub runner_up: Option<Technique>,
}

#[derive(Clone, Debug)]
pub struct Advice {
    /// The library's techniques on one backend.
    techniques: Vec<Technique>,
    pub unit: CostUnit,
    pub blend: Choice,
    pub doubts: Vec<Doubt>,
    /// The same rule for the same CPU, were it to use no vectors.
    pub without_vectors: Option<Box<Self>>,
}

fn is_accurate_enough(error: Option<f64>) -> bool {
    error.is_some_and(|error| error < ERROR_LIMIT)
}

impl Choice {
    fn new(techniques: &[Technique]) -> Self {
        let exact_kernel = &facts::LERP;
        let exact = techniques.iter().find(|technique| technique.name == exact_kernel.name);
        let mut others: Vec<&Technique> =
            techniques.iter().filter(|other| other.role == Role::OtherBlend).collect();
        others.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        let accurate = others.iter().copied().find(|other| is_accurate_enough(other.error));
        // The share of the exact kernel's cost, at the far end of both spreads.
        let cost_at_most = |other: &Technique, exact: &Technique| {
            (other.cost + SPREADS * other.deviation.hypot(MOST_COST * exact.deviation)) / exact.cost
        };
        let pays = accurate.zip(exact).is_some_and(|(other, exact)| cost_at_most(other, exact) <= MOST_COST);
        let saves_much = |other: &&Technique| exact.is_some_and(|exact| other.cost < 0.9 * exact.cost);
        let chosen = if pays { accurate } else { exact };
        Self {
            kernel: chosen.and_then(|chosen| facts::named(&chosen.name)).unwrap_or(exact_kernel),
            chosen: chosen.cloned(),
            exact: exact.cloned(),
            runner_up: accurate.filter(saves_much).or(others.first().copied()).cloned(),
        }
    }

    /// Whether the runner-up's median saves enough, so that only the noise stands against it.
    pub fn is_too_noisy(&self) -> bool {
        let costs = self.runner_up.as_ref().zip(self.exact.as_ref());
        self.is_runner_up_accurate()
            && costs.is_some_and(|(other, exact)| other.cost <= MOST_COST * exact.cost)
    }

    /// Whether the runner-up lost only on its cost.
    pub fn is_runner_up_accurate(&self) -> bool {
        self.runner_up.as_ref().is_some_and(|other| is_accurate_enough(other.error))
    }
}

impl Advice {
    /// For the default backend on a whole frame.
    pub fn of_run(results: &ResultFile, errors: &Errors) -> Self {
        let Some(frame) = Techniques::new(results, &Groups::of(results), Setting::default()) else {
            return Self::new(Vec::new(), PixelFormat::Rgb565.name(), CostUnit::Microseconds, errors);
        };
        let mut advice = Self::on(&frame, Pick::Shipped, errors);
        if let Some(exact) = frame.group_of(facts::LERP.name) {
            let stand_in = Pick::Shipped.of(exact).filter(|shipped| shipped.backend != DEFAULT_BACKEND);
            advice.doubts.extend(stand_in.map(|shipped| Doubt::OtherBackend(shipped.backend.clone())));
            let has_both = exact.with_vectors().is_some() && exact.without_vectors().is_some();
            advice.without_vectors =
                has_both.then(|| Box::new(Self::on(&frame, Pick::WithoutVectors, errors)));
        }
        advice
    }

    pub fn on(frame: &Techniques<'_>, pick: Pick<'_>, errors: &Errors) -> Self {
        Self::new(frame.on(pick, errors), &frame.work.format, CostUnit::Microseconds, errors)
    }

    /// The default backend's count of each technique, on the strip of `rgb565`.
    pub fn technique_counts(file: &CountFile) -> impl Iterator<Item = (&'static KernelFacts, &Count)> {
        let is_plain = |count: &&Count| {
            count.format == PixelFormat::Rgb565.name()
                && count.variant.is_empty()
                && count.backend == DEFAULT_BACKEND
                && count.height > 1
        };
        let with_facts = |count| -> Option<(&KernelFacts, &Count)> {
            let count: &Count = count;
            Some((facts::named(&count.kernel).filter(|facts| facts.role.is_some())?, count))
        };
        file.counts.iter().filter(is_plain).filter_map(with_facts)
    }

    /// For the default backend on the strip of `rgb565`, by cycles if the file has them.
    pub fn of_counts(file: &CountFile, errors: &Errors) -> Self {
        let format = PixelFormat::Rgb565.name();
        let technique = |(facts, count): (&KernelFacts, &Count)| {
            Technique::of_kernel(facts, count.cost() / count.pixels(), errors.of_kernel(facts.name, format))
        };
        let techniques = Self::technique_counts(file).filter_map(technique).collect();
        Self::new(techniques, format, CostUnit::of_counts(file), errors)
    }

    fn new(mut techniques: Vec<Technique>, format: &str, unit: CostUnit, errors: &Errors) -> Self {
        techniques.retain(Technique::is_ours);
        let blend = Choice::new(&techniques);
        let bytes = PixelFormat::from_name(format).map(PixelFormat::bytes);
        let could_pay = |facts: &&KernelFacts| {
            facts.role == Some(Role::OtherBlend)
                && facts.default_formats.iter().any(|known| Some(known.bytes()) == bytes)
                && is_accurate_enough(errors.of_kernel(facts.name, format))
        };
        let mut needed: Vec<&str> = match blend.exact {
            Some(_) => facts::ALL.iter().filter(could_pay).map(|facts| facts.name).collect(),
            None => vec![facts::LERP.name],
        };
        needed.retain(|&name| techniques.iter().all(|technique| technique.name != name));
        let doubts = needed.into_iter().map(Doubt::NotMeasured).collect();
        Self { techniques, unit, blend, doubts, without_vectors: None }
    }

    pub fn technique(&self, kernel: &str) -> Option<&Technique> {
        self.techniques.iter().find(|technique| technique.name == kernel)
    }
}
