//! Every case in which other code beats the default backend, timed or counted.

use std::collections::HashMap;

use blit_measure::DEFAULT_BACKEND;
use blit_measure::records::CountFile;

use crate::{FrameCost, Groups, Run};

/// A smaller lead is a loss. Times are noisy, and counts are not.
const LEAST_TIMED_LEAD: f64 = 0.95;
const LEAST_COUNTED_LEAD: f64 = 0.99;

pub struct Loss {
    pub case: String,
    pub rival: String,
    pub lead: f64,
    pub note: Option<String>,
}

/// The worst comes first.
pub fn losses(runs: &[Run], counts: &[CountFile]) -> Vec<Loss> {
    let mut losses = Vec::new();
    for run in runs {
        let groups = Groups::of(&run.results);
        for group in &groups.all {
            let Some((rival, ours)) = groups.rival_to_beat(group).zip(group.by(DEFAULT_BACKEND)) else {
                continue;
            };
            let lead = rival.median_ns / ours.median_ns;
            if lead < LEAST_TIMED_LEAD {
                let best = groups.best_route(group, |group| group.by(DEFAULT_BACKEND)).unwrap_or(ours);
                let best_lead = rival.median_ns / best.median_ns;
                let note =
                    group.route_of(best).map(|route| format!("As {route}, the lead is {best_lead:.2}"));
                losses.push(Loss { case: group.work.label(), rival: rival.backend.clone(), lead, note });
            }
        }
    }
    for file in counts {
        let ours = file.counts.iter().filter(|count| count.backend == DEFAULT_BACKEND);
        let ours: HashMap<String, FrameCost<'_>> = ours.map(|count| (count.label(), count.into())).collect();
        for other in file.counts.iter().filter(|count| count.steps_off.is_some() && !count.is_hooked()) {
            let Some(own) = ours.get(&other.label()) else { continue };
            let lead = own.lead_over(&other.into());
            if lead < LEAST_COUNTED_LEAD {
                let part = FrameCost::from(other).share_of_frame(own).map(|part| format!("On {part}"));
                let notes =
                    part.into_iter().chain((other.steps_off > Some(0)).then(|| "It is not exact".into()));
                let note = notes.reduce(|first, second| format!("{first}. {second}"));
                losses.push(Loss { case: other.label(), rival: other.backend.clone(), lead, note });
            }
        }
    }
    losses.sort_by(|a, b| a.lead.total_cmp(&b.lead));
    losses
}
