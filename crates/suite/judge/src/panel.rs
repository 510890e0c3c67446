//! The time of a frame of the reader's size, from a measurement or from a count.

use blit_measure::records::{Count, CountFile, Unit, Work};

use crate::{Groups, Pick};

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

    /// The milliseconds of the work of `frame`, at this size. A larger frame may leave the cache, so it has a time
    /// only if it was measured.
    pub fn of_run(self, groups: &Groups<'_>, frame: &Work) -> Option<(Basis, f64)> {
        let milliseconds = |work: &Work| Some(Pick::Shipped.of(groups.at(work)?)?.median_ns / 1e6);
        let (width, height) = self.size;
        let workloads = blit_measure::timing::Workload::all();
        let whole = workloads
            .iter()
            .filter(|workload| workload.piece.is_none() && workload.offset.is_none())
            .map(|workload| workload.name);
        let mut measured = whole.chain([&*frame.workload]).filter_map(|workload| {
            milliseconds(&Work { width, height, workload: workload.into(), ..frame.clone() })
        });
        let share = Some(self.pixels() / frame.pixels()).filter(|&share| share <= 1.0);
        let scaled = || Some((Basis::Scaled, milliseconds(frame)? * share?));
        measured.next().map(|time| (Basis::Measured, time)).or_else(scaled)
    }

    /// `None` for a file that has only instructions, or no clock.
    pub fn clock(self, file: &CountFile) -> Option<f64> {
        let has_cycles = file.is_modelled() || file.unit == Unit::Cycles;
        self.mhz.or(file.chip.as_ref().map(|chip| chip.mhz)).filter(|_| has_cycles)
    }

    pub fn of_count(self, file: &CountFile, count: &Count) -> Option<(Basis, f64)> {
        let basis = if file.is_modelled() { Basis::Modelled } else { Basis::Counted };
        Some((basis, count.cost() / count.pixels() * self.pixels() / self.clock(file)? / 1e3))
    }
}
