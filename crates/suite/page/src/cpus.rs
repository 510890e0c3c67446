//! From a result file or a count file to what the page shows of it.

use std::collections::BTreeMap;
use std::slice::from_ref;

use blit_catalogue::facts::{self, LERP};
use blit_judge::{
    Advice, Basis, CostUnit, Errors, Group, Groups, Panel, Pick, Replays, Run, Setting, Technique,
    Techniques, losses, unique,
};
use blit_measure::Role;
use blit_measure::records::{CountFile, Work};
use blit_measure::timing::Workload;
use blit_measure::{DEFAULT_BACKEND, PixelFormat};

use crate::model::{Bar, Case, Cpu, Frame, Grid, View, loss_rows, mode_name};

fn pick(backend: &str) -> Pick<'_> {
    if backend == DEFAULT_BACKEND { Pick::Shipped } else { Pick::Backend(backend) }
}

fn view(groups: &Groups<'_>, techniques: &Techniques<'_>, backend: &str, errors: &Errors) -> View {
    let frame = techniques.work;
    let bar = |technique: &Technique| {
        let own_size = (format!("{}x{}", frame.width, frame.height), 1e3 * technique.cost);
        let work = techniques.group_of(&technique.name).map(|group| group.work);
        let swept = Workload::SWEEP.iter().filter_map(|workload| {
            let panel = Panel { size: workload.size, mhz: None };
            let time = pick(backend).of(panel.measured(groups, work?)?)?;
            Some((format!("{}x{}", panel.size.0, panel.size.1), time.median_ns))
        });
        Bar::timed(technique, frame.pixels(), swept.chain([own_size]).collect())
    };
    // One peer stands for them all, beside the exact blend. A user's own code always shows.
    let fastest = techniques.group_of(LERP.name).and_then(Group::best_rival).map(|peer| &peer.backend);
    let is_shown = |technique: &&Technique| match &technique.rival {
        Some(peer) if techniques.results.peers.contains_key(peer) => {
            Some(peer) == fastest && technique.role == Role::ExactBlend
        }
        _ => true,
    };
    let bars = techniques.on(pick(backend), errors).iter().filter(is_shown).map(bar).collect();
    View::new(&frame.format, backend, frame.in_place, &Advice::on(techniques, pick(backend), errors), bars)
}

fn case<'a>(groups: &Groups<'a>, group: &Group<'a>, backends: &[&str]) -> Case {
    let times = backends.iter().filter_map(|&backend| {
        let best = groups.best_route(group, |group| pick(backend).of(group))?;
        Some((
            backend.into(),
            (pick(backend).of(group)?.median_ns, best.median_ns, group.route_of(best).map(Into::into)),
        ))
    });
    Case {
        label: Work { in_place: false, ..group.work.clone() }.label(),
        format: group.work.format.clone(),
        mode: mode_name(group.work.in_place),
        floor: group.measurements[0].floor_ns,
        times: times.collect::<BTreeMap<_, _>>(),
        rival: groups.rival_to_beat(group).map(|rival| match &*rival.route {
            "" => (rival.backend.clone(), rival.median_ns),
            route => (format!("{} by {route}", rival.backend), rival.median_ns),
        }),
    }
}

impl Cpu {
    pub fn timed(run: &Run, errors: &Errors) -> Self {
        let results = &run.results;
        let groups = Groups::of(results);
        let backends = unique([DEFAULT_BACKEND].into_iter().chain(Groups::backends(groups.all.iter())));
        let mut views = Vec::new();
        for format in unique(groups.all.iter().map(|group| &*group.work.format)) {
            for in_place in [true, false] {
                let setting = Setting { format: Some(format), in_place: Some(in_place), is_in_cache: false };
                if let Some(techniques) = Techniques::new(results, &groups, setting) {
                    views.extend(backends.iter().map(|backend| view(&groups, &techniques, backend, errors)));
                }
            }
        }
        views.retain(|view| !view.bars.is_empty());
        let peers: Vec<String> =
            results.peers.iter().map(|(name, version)| format!("{name} {version}")).collect();
        let peers =
            if peers.is_empty() { String::new() } else { format!(" Its peers: {}.", peers.join("; ")) };
        let has_rivals = groups.all.iter().any(|group| group.best_rival().is_some());
        let blits = groups.all.iter().filter(|group| !group.work.is_trace());
        Self {
            name: run.marked_name(),
            description: blit_report::description(run) + &peers,
            warnings: blit_report::warnings::of_runs([run]),
            unit: "nanoseconds",
            basis: Some(Basis::Measured.name()),
            views,
            frames: Replays::of_run(results)
                .iter()
                .map(|trace| Frame::new(trace, groups.has_leads))
                .collect(),
            losses: loss_rows(losses(from_ref(run), &[])),
            why_no_leads: match (has_rivals, groups.has_leads) {
                (false, _) => "No other code was timed on this CPU.".into(),
                (true, false) => blit_report::why_no_leads(results),
                (true, true) => String::new(),
            },
            cases: blits.map(|group| case(&groups, group, &backends)).collect(),
            ..Self::default()
        }
    }

    pub fn counted(file: &CountFile, errors: &Errors) -> Self {
        let advice = Advice::of_counts(file, errors);
        let techniques = facts::ALL.iter().filter_map(|facts| advice.technique(facts.name));
        let bars = techniques.map(|technique| Bar::new(technique, technique.cost)).collect();
        let basis = Basis::of_counts(file);
        let beside = file.lvgl.as_ref().map(|lvgl| format!(", beside {lvgl}")).unwrap_or_default();
        Self {
            name: match &file.chip {
                Some(chip) if file.name() == file.core => chip.name.clone(),
                _ => file.name(),
            },
            description: format!(
                "{} was counted in {} by version {}, built with {}{beside}.",
                file.name(),
                CostUnit::of_counts(file).name(),
                file.version,
                file.rustc
            ),
            unit: if basis.is_some() { "cycles" } else { "instructions" },
            basis: basis.map(Basis::name),
            mhz: Panel::default().clock(file),
            views: vec![View::new(PixelFormat::Rgb565.name(), DEFAULT_BACKEND, true, &advice, bars)],
            frames: Replays::of_counts(file).iter().map(|trace| Frame::new(trace, true)).collect(),
            losses: loss_rows(losses(&[], from_ref(file))),
            why_no_leads: if file.lvgl.is_some() { "" } else { "LVGL was not counted on this core." }.into(),
            counts: blit_report::count_tables(file).into_iter().map(Grid::from).collect(),
            ..Self::default()
        }
    }
}
