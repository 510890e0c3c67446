//! The time of a frame of the reader's size, from a measurement or from a count.

use blit_measure::records::{Count, CountFile, Unit, Work};

use crate::{Group, Groups, Pick};

/// How a time was got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Basis {
    Measured,
    /// From a larger frame, in proportion to the pixels.
    Scaled,
    /// From modelled cycles.
    Modelled,
    /// From the cycles of a board.
    Counted,
}

impl Basis {
    /// `None` for a file that has only instructions.
    pub fn of_counts(file: &CountFile) -> Option<Self> {
        if file.is_modelled() {
            Some(Self::Modelled)
        } else {
            (file.unit == Unit::Cycles).then_some(Self::Counted)
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Measured => "measured",
            Self::Scaled => "scaled",
            Self::Modelled => "modelled",
            Self::Counted => "counted",
        }
    }
}

/// What the times are worked out for.
#[derive(Clone, Copy)]
pub struct Panel {
    pub size: (u32, u32),
    /// In place of each modelled chip's usual clock.
    pub mhz: Option<f64>,
}

impl Default for Panel {
    fn default() -> Self {
        Self { size: blit_measure::records::FRAME.1, mhz: None }
    }
}

impl Panel {
    fn pixels(self) -> f64 {
        f64::from(self.size.0) * f64::from(self.size.1)
    }

    /// The work of `frame` at this size, if that was measured.
    pub fn measured<'g, 'a>(self, groups: &'g Groups<'a>, frame: &Work) -> Option<&'g Group<'a>> {
        let (width, height) = self.size;
        let workloads = blit_measure::timing::Workload::all();
        let whole = workloads.iter().filter(|workload| workload.piece.is_none() && workload.offset.is_none());
        let mut names = whole.map(|workload| workload.name).chain([&*frame.workload]);
        names.find_map(|name| groups.at(&Work { width, height, workload: name.into(), ..frame.clone() }))
    }

    /// The milliseconds of the work of `frame`, at this size. A larger frame may leave the cache, so it has a time
    /// only if it was measured.
    pub fn of_run(self, groups: &Groups<'_>, frame: &Work) -> Option<(Basis, f64)> {
        let milliseconds = |group: &Group<'_>| Some(Pick::Shipped.of(group)?.median_ns / 1e6);
        let share = Some(self.pixels() / frame.pixels()).filter(|&share| share <= 1.0);
        let scaled = || Some((Basis::Scaled, milliseconds(groups.at(frame)?)? * share?));
        self.measured(groups, frame)
            .and_then(milliseconds)
            .map(|time| (Basis::Measured, time))
            .or_else(scaled)
    }

    /// `None` for a file that has only instructions, or no clock.
    pub fn clock(self, file: &CountFile) -> Option<f64> {
        Basis::of_counts(file).and(self.mhz.or(file.chip.as_ref().map(|chip| chip.mhz)))
    }

    pub fn of_count(self, file: &CountFile, count: &Count) -> Option<(Basis, f64)> {
        Some((
            Basis::of_counts(file)?,
            count.cost() / count.pixels() * self.pixels() / self.clock(file)? / 1e3,
        ))
    }
}
