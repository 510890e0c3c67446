//! One trace on each of its backends in turn, round after round.

use anyhow::Result;

use super::floor::{self, Traffic};
use super::rounds::let_clock_recover;
use super::{Clock, Summary, Workload, arithmetic};
use crate::prelude::*;
use crate::records::{Measurement, Part, ROUNDS, TRACE, Work};
use crate::trace::{Canvas, Choice, Kind, Missed, Player, Replay, Trace};
use crate::verify::Failure;
use crate::{Case, Id, Origin, Route};

/// The first replay of a turn wins the caches and the branch predictor back from the backend before.
const REPLAYS_IN_A_TURN: usize = 3;

/// In place of a backend, for the drawing that a trace lacks.
const RECORDER: &str = "recorder";

struct Entrant<'a> {
    backend: &'a str,
    replay: Replay<'a>,
    steps_off: u32,
    totals: Vec<f64>,
    /// A peer's frame through its plain calls, if it has one for each of its kinds of blit, and the totals of that.
    plain: Option<(Replay<'a>, Vec<f64>)>,
    parts: Vec<(usize, Part, Vec<f64>)>,
}

pub struct TraceRounds<'a> {
    work: Work,
    player: &'a Player,
    clock: &'a dyn Clock,
    canvas: Canvas,
    floor: Replay<'a>,
    floors: Vec<f64>,
    arithmetic: Vec<f64>,
    entrants: Vec<Entrant<'a>>,
    /// The backends that drew the frame wrongly. They have no measurement.
    pub failures: Vec<Failure>,
    /// Why a backend does not draw a kind of blit, by an id that ends in that kind.
    pub not_raced: Vec<(String, String)>,
}

fn best_cost(replay: &mut Replay<'_>, canvas: &mut Canvas, clock: &dyn Clock, kind: Option<usize>) -> f64 {
    (0..REPLAYS_IN_A_TURN).map(|_| replay.cost(canvas, clock, kind, || ())).fold(f64::MAX, f64::min)
}

/// Gives each kind the fastest of its routes that `is_allowed`. A peer loses a kind for which none of them is right.
fn with_best_routes(
    player: &Player,
    mut choices: Vec<Choice>,
    canvas: &mut Canvas,
    clock: &dyn Clock,
    is_allowed: fn(&Route) -> bool,
) -> Vec<Choice> {
    let ours = player.choices("");
    for (kind, choice) in choices.iter_mut().enumerate() {
        let is_peer = choice.case.origin == Origin::Peer;
        let mut time = |route: usize| {
            let mut trial = ours.clone();
            trial[kind] = Choice { route, ..choice.clone() };
            let mut replay = player.replay(trial).ok()?;
            (!is_peer || replay.check(canvas).is_ok())
                .then(|| (route, best_cost(&mut replay, canvas, clock, Some(kind))))
        };
        if is_peer || choice.case.routes.len() > 1 {
            let best = (0..choice.case.routes.len())
                .filter(|&route| is_allowed(&choice.case.routes[route]))
                .filter_map(&mut time)
                .min_by(|a, b| a.1.total_cmp(&b.1));
            *choice =
                best.map_or_else(|| ours[kind].clone(), |(route, _)| Choice { route, ..choice.clone() });
        }
    }
    choices
}

impl<'a> TraceRounds<'a> {
    pub fn new(name: &str, trace: &Trace, player: &'a Player, clock: &'a dyn Clock) -> Result<Self> {
        let mut canvas = Canvas::new(player);
        let floor_of = |kind: &Kind| {
            let routes = floor::routes(Traffic::of(&kind.job, Workload::IN_CACHE));
            let case = Case { routes: routes.clone(), ..Case::new("", Origin::Library, routes[0].clone()) };
            Choice { case, route: 0, is_measured: kind.is_recorded() }
        };
        // It also reports a build that has no code.
        player.replay(player.choices(""))?;
        let floors = player.kinds.iter().map(floor_of).collect();
        let floor = player.replay(with_best_routes(player, floors, &mut canvas, clock, |_| true))?;
        let (width, height) = trace.frame().size();
        let work = Work {
            kernel: TRACE.into(),
            format: trace.frame().format().name().into(),
            variant: name.into(),
            width,
            height,
            in_place: true,
            amount: None,
            content: TRACE.into(),
            workload: TRACE.into(),
            method: ROUNDS.into(),
        };
        let missed = |(number, (reason, Missed { calls, pixels })): (u32, (&String, &Missed))| {
            (
                format!("{} ({number}) {calls} calls of {pixels} pixels", work.id().on(RECORDER)),
                reason.clone(),
            )
        };
        let not_raced = (1..).zip(trace.missed()).map(missed).collect();
        let (floors, arithmetic, entrants, failures) = Default::default();
        Ok(Self { work, player, clock, canvas, floor, floors, arithmetic, entrants, failures, not_raced })
    }

    pub fn id(&self) -> Id<'_> {
        self.work.id()
    }

    /// Checks a backend's frame, and gives it a turn in each round if that is right.
    pub fn enter(&mut self, backend: &'a str) {
        let offered = self.player.choices(backend);
        let choices = with_best_routes(self.player, offered.clone(), &mut self.canvas, self.clock, |_| true);
        self.explain_gaps(backend, &offered, &choices);
        let plain = self.plainly(&choices).map(|replay| (replay, Vec::new()));
        let checked =
            self.player.replay(choices).and_then(|mut replay| Ok((replay.check(&mut self.canvas)?, replay)));
        match checked {
            Ok((_, replay)) if replay.parts().is_empty() => {}
            Ok((steps_off, replay)) => {
                let parts = replay.parts().into_iter().map(|(kind, part)| (kind, part, Vec::new())).collect();
                self.entrants.push(Entrant { backend, replay, steps_off, totals: Vec::new(), plain, parts });
            }
            Err(fault) => self
                .failures
                .push(Failure { id: self.id().on(backend).to_string(), detail: format!("{fault:#}") }),
        }
    }

    fn explain_gaps(&mut self, backend: &str, offered: &[Choice], chosen: &[Choice]) {
        for ((kind, offered), chosen) in self.player.kinds.iter().zip(offered).zip(chosen) {
            let reason = match kind.job.absent.iter().find(|absent| absent.0 == backend) {
                _ if chosen.is_measured || !kind.is_recorded() => continue,
                Some(absent) => absent.1,
                None if offered.is_measured => "it draws other pixels than the reference",
                None if kind.job.cases.iter().any(|case| case.backend == backend) => "it needs aligned rows",
                None => "it has no function for the job",
            };
            self.not_raced.push((format!("{} {}", self.id().on(backend), kind.part.kind), reason.into()));
        }
    }

    /// The same blits through a peer's plain calls.
    fn plainly(&mut self, best: &[Choice]) -> Option<Replay<'a>> {
        best.iter().find(|choice| choice.case.origin == Origin::Peer)?;
        let plain =
            with_best_routes(self.player, best.into(), &mut self.canvas, self.clock, |route| route.is_plain);
        let has_all = plain.iter().zip(best).all(|(plain, best)| plain.is_measured == best.is_measured);
        self.player.replay(plain).ok().filter(|_| has_all)
    }

    /// `before_each` is told each backend that is about to run.
    pub fn take_round(&mut self, before_each: &mut dyn FnMut(&str)) {
        let Self { canvas, clock, .. } = self;
        for Entrant { backend, replay, totals, plain, parts, .. } in &mut self.entrants {
            before_each(backend);
            totals.push(best_cost(replay, canvas, *clock, None));
            if let Some((replay, totals)) = plain {
                totals.push(best_cost(replay, canvas, *clock, None));
            }
            parts
                .iter_mut()
                .for_each(|(kind, _, costs)| costs.push(replay.cost(canvas, *clock, Some(*kind), || ())));
            let_clock_recover(*clock);
        }
        self.floors.push(best_cost(&mut self.floor, canvas, *clock, None));
        let_clock_recover(*clock);
        self.arithmetic.push(arithmetic::sample(*clock));
    }

    /// There must have been a round.
    pub fn measurements(&self) -> Vec<Measurement> {
        let time = |samples: &[f64]| Summary::of(samples).median.max(1.0);
        let measurement = |entrant: &Entrant<'_>| {
            let (total, plain) =
                (Summary::of(&entrant.totals), entrant.plain.as_ref().map(|plain| Summary::of(&plain.1)));
            let part =
                |(_, part, costs): &(usize, Part, Vec<f64>)| Part { cost: time(costs), ..part.clone() };
            Measurement {
                work: self.work.clone(),
                backend: entrant.backend.into(),
                route: String::new(),
                median_ns: time(&entrant.totals),
                // Where the plain calls are the best, noise alone would part the two.
                plain_ns: plain.map(|plain| plain.median.max(time(&entrant.totals))),
                floor_ns: time(&self.floors),
                mad_ns: total.deviation,
                drift: total
                    .drift
                    .max(Summary::of(&self.floors).drift)
                    .max(plain.map_or(0.0, |plain| plain.drift)),
                compute_ns: Some(time(&self.arithmetic)),
                parts: entrant.parts.iter().map(part).collect(),
                steps_off: (!entrant.replay.is_library()).then_some(entrant.steps_off),
            }
        };
        self.entrants.iter().map(measurement).collect()
    }
}
