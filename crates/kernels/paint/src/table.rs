//! The rows that a program lists for one destination. It links those, and no others.

use blit_lanes::prelude::*;

use crate::mode::Mode;
use crate::needs::*;
use crate::paths::{Paths, own};
use crate::row::{Loop, Path, Stage};
use crate::stages::Stages;

/// A bit for each path, with the first in the lowest.
type PathBits = u32;
const MOST_PATHS: usize = 28;
const MOST_STAGES: usize = 42;

pub struct Table {
    pub listed: Needs,
    /// The paths that take each source, each mode and each set of effects.
    by_source: [PathBits; SOURCE_COUNT],
    by_mode: [PathBits; Mode::ALL.len()],
    by_effects: [PathBits; EFFECTS as usize + 1],
    pub paths: [Option<Loop>; MOST_PATHS],
    pub stages: [Option<Stage>; MOST_STAGES],
    /// The source that is drawn by a copy of all its bits.
    pub(crate) copied: Sources,
}

impl Table {
    /// The table that can do every listed draw on `D`. Make it in a `const`.
    pub const fn listing<D: Blendable, X: Dispatch>(listed: Needs) -> Self {
        let copied = only_if(D::Packing::TOP == 0, own(D::ID));
        Self { copied, ..Self::of_rows(Paths::<D, X>::ALL, Stages::<D, X>::ALL, listed) }
    }

    /// Keeps each row that takes a listed draw, or one that an earlier stage leaves.
    pub const fn of_rows(paths: &[&[Path]], stages: &[&[Stage]], listed: Needs) -> Self {
        let mut table = Self {
            listed,
            by_source: [0; _],
            by_mode: [0; _],
            by_effects: [0; _],
            paths: [None; _],
            stages: [None; _],
            copied: 0,
        };
        let mut draws = Draws::new(listed);
        let (mut index, mut kept) = (0, 0);
        while let Some(stage) = row_at(stages, index) {
            if stage.origins & listed.sources != 0 && draws.go_through(stage) {
                table.stages[kept] = Some(*stage);
                kept += 1;
            }
            index += 1;
        }
        (index, kept) = (0, 0);
        while let Some(path) = row_at(paths, index) {
            if draws.taken_by(path.takes, path.requires).sources != 0 {
                table.add_path(kept, path);
                kept += 1;
            }
            index += 1;
        }
        table
    }

    const fn add_path(&mut self, place: usize, &Path { takes, requires, run, .. }: &Path) {
        self.paths[place] = Some(run);
        let mut index = 0;
        while index < self.by_effects.len() {
            if index < SOURCE_COUNT {
                self.by_source[index] |= (takes.sources >> index & 1) << place;
            }
            if index < Mode::ALL.len() {
                self.by_mode[index] |= (takes.modes as PathBits >> index & 1) << place;
            }
            let effects = index as EffectBits;
            if effects & !takes.effects == 0 && requires & !effects == 0 {
                self.by_effects[index] |= 1 << place;
            }
            index += 1;
        }
    }

    /// The place of the first path that takes the draw. With a constant draw, it folds away.
    #[inline(always)]
    pub(crate) fn path_for(&self, draw: Draw) -> Option<usize> {
        let paths = self.by_source[draw.source_index()]
            & self.by_mode[draw.mode as usize]
            & self.by_effects[usize::from(draw.effects & EFFECTS)];
        (paths != 0).then(|| paths.trailing_zeros() as usize)
    }

    #[inline(always)]
    pub(crate) fn path_at(&self, place: usize) -> Option<Loop> {
        *self.paths.get(place)?
    }
}

const fn row_at<'a, Row>(mut groups: &[&'a [Row]], mut index: usize) -> Option<&'a Row> {
    while let [group, rest @ ..] = groups {
        if index < group.len() {
            return Some(&group[index]);
        }
        (groups, index) = (rest, index - group.len());
    }
    None
}

/// The modes and the effects that a draw from each source can have.
struct Draws([(Modes, EffectBits); SOURCE_COUNT]);

impl Draws {
    const fn new(listed: Needs) -> Self {
        let mut draws = Self([(0, 0); _]);
        draws.add(listed);
        draws
    }

    const fn add(&mut self, Needs { mut sources, modes, effects }: Needs) {
        while sources != 0 {
            let known = &mut self.0[sources.trailing_zeros() as usize];
            *known = (known.0 | modes, known.1 | effects);
            sources &= sources - 1;
        }
    }

    const fn taken_by(&self, takes: Needs, requires: EffectBits) -> Needs {
        let (mut sources, mut taken) = (takes.sources, Needs { sources: 0, modes: 0, effects: 0 });
        while sources != 0 {
            let source = sources.trailing_zeros();
            let (modes, effects) = self.0[source as usize];
            if modes & takes.modes != 0 && requires & !effects == 0 {
                taken.sources |= 1 << source;
                taken.modes |= modes & takes.modes;
                taken.effects |= effects & takes.effects;
            }
            sources &= sources - 1;
        }
        taken
    }

    /// Adds the draws that the stage leaves. Returns whether it takes any.
    const fn go_through(&mut self, stage: &Stage) -> bool {
        let taken = self.taken_by(stage.takes, stage.requires);
        if taken.sources != 0 {
            self.add(Needs {
                sources: if let Some(format) = stage.gives { of_format(format) } else { taken.sources },
                modes: if stage.meets_mode { OVER } else { taken.modes },
                effects: taken.effects & !stage.meets,
            });
        }
        taken.sources != 0
    }
}
