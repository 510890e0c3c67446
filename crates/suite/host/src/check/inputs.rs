//! The frames that a check gives to the cases of one job.

use blit_measure::random::{Random, Scene};
use blit_measure::reference::Fields;
use blit_measure::special::{self, *};
use blit_measure::sweep::Sweep;
use blit_measure::{Job, Layout, Params, Picture, geometry};

use super::guarded::Placement;
use super::probe::{NoneLeft, Probe, Prober};

pub(super) type Size = (u32, u32);

pub(super) struct Inputs<'a> {
    pub job: &'a Job,
    pub random: Random<'a>,
    pub prober: Prober<'a>,
}

impl Inputs<'_> {
    pub fn quick(&mut self) -> Result<(), NoneLeft> {
        self.zeros_first()?;
        self.reused_buffers()?;
        self.odd_pixels()?;
        if !self.random.is_tame {
            self.crossed(SPRITES)?;
        }
        self.random_frames()?;
        self.streamed_frames()?;
        self.every_amount()?;
        self.special_values(ODD_SIZES.iter().copied(), false)?;
        self.special_values(ODD_SIZES.iter().copied(), true)
    }

    /// What the full check adds to the quick one.
    pub fn full(&mut self) -> Result<(), NoneLeft> {
        let sweeps = [Some(Sweep::of_pairs(self.job, self.random.is_tame)), Sweep::of_opacities(self.job)];
        for sweep in sweeps.into_iter().flatten() {
            sweep.each(|src, dst, _, params| self.prober.probe(&Probe::whole(src, dst, params, true)))?;
        }
        self.flat_frames()?;
        self.finer_structure()?;
        let displays = SMALL_DISPLAYS.iter().chain(LARGE_DISPLAYS);
        self.special_values(displays.map(|&(width, _)| (width, 2)), false)?;
        if !self.random.is_tame {
            self.awkward_geometry()?;
            self.wide_pitches()?;
            self.main_amounts_on_each_pitch()?;
            self.crossed(LARGER_SPRITES)?;
        }
        let scene = self.random.full_frame();
        self.prober.probe(&Probe::whole(&scene.src, &scene.dst, &scene.params, true))?;
        self.prober.probe(&Probe::whole(&scene.src, &scene.dst, &scene.params, false))?;
        // The library's kernels share their row loops, but a user's function has its own.
        if self.prober.is_of_users_code() { self.real_sizes() } else { Ok(()) }
    }

    fn in_place(&mut self, scene: &Scene, params: &Params) -> Result<(), NoneLeft> {
        self.prober.probe(&Probe::whole(&scene.src, &scene.dst, params, true))
    }

    fn random_frames(&mut self) -> Result<(), NoneLeft> {
        for width in (0..=200).chain([515, 1030]) {
            let scene = self.random.small_scene(width);
            let as_if_huge = self.job.variant.is_prepared && width % 2 == 1;
            self.prober.probe(&Probe { as_if_huge, ..Probe::placed(&mut self.random, &scene, true) })?;
            self.prober.probe(&Probe::placed(&mut self.random, &scene, false))?;
        }
        Ok(())
    }

    /// They are wide enough to have whole cache lines wherever a row starts.
    fn streamed_frames(&mut self) -> Result<(), NoneLeft> {
        for width in [128, 700, 1100] {
            let scene = self.random.scene((width, 3), width == 700, self.job.timed_params());
            let aligned = Probe {
                placements: [Placement::AfterGuard(0); 3],
                ..Probe::whole(&scene.src, &scene.dst, &scene.params, false)
            };
            self.prober.probe(&Probe { as_if_huge: true, ..aligned })?;
            self.prober
                .probe(&Probe { as_if_huge: true, ..Probe::placed(&mut self.random, &scene, false) })?;
        }
        Ok(())
    }

    fn every_amount(&mut self) -> Result<(), NoneLeft> {
        let kernel = self.job.kernel;
        let size = if self.prober.is_of_users_code() { (67, 3) } else { (68, 1) };
        let scene = self.random.scene(size, size.1 > 1, self.job.timed_params());
        for level in kernel.checked_levels().into_iter().filter(|_| kernel.amount.exists()) {
            self.in_place(&scene, &Params { amount: kernel.amount.at(level), ..scene.params.clone() })?;
        }
        Ok(())
    }

    /// Each size with each special key and colour, at each special amount.
    fn special_values(&mut self, sizes: impl Iterator<Item = Size>, is_padded: bool) -> Result<(), NoneLeft> {
        let is_tame = self.random.is_tame;
        let (colours, amounts) = (special::keys_and_colours(self.job, is_tame), special::amounts(self.job));
        for (width, height) in sizes {
            let width = if is_tame { width.next_multiple_of(4) } else { width };
            for params in &colours {
                let layouts = self.random.layouts((width, height), is_padded);
                let scene = self.random.scene_on(layouts, params.clone());
                amounts
                    .iter()
                    .try_for_each(|&amount| self.in_place(&scene, &Params { amount, ..params.clone() }))?;
            }
        }
        Ok(())
    }

    /// A source of one special value, on a destination of another or the same.
    fn flat_frames(&mut self) -> Result<(), NoneLeft> {
        let (job, is_tame) = (self.job, self.random.is_tame);
        let layouts = self.random.layouts((if is_tame { 68 } else { 67 }, 2), false);
        let [sources, destinations] =
            [(layouts[0], job.source.unwrap_or(job.format)), (layouts[1], job.format)].map(
                |(layout, format)| {
                    special::pixels(format, is_tame)
                        .map(|pixel| Picture::from_fn(layout, &Fields::of(format), |_, _| pixel))
                },
            );
        for amount in special::amounts(job) {
            for params in special::keys_and_colours(job, is_tame) {
                let params = Params { amount, ..params };
                for (src, dst) in
                    sources.iter().flat_map(|src| destinations.iter().map(move |dst| (src, dst)))
                {
                    self.prober.probe(&Probe::whole(src, dst, &params, true))?;
                }
            }
        }
        Ok(())
    }

    fn awkward_geometry(&mut self) -> Result<(), NoneLeft> {
        geometry::each(self.job, self.random.is_aligned, |scene, [src_offset, out_offset]| {
            let placements = [src_offset, out_offset, out_offset].map(Placement::AfterGuard);
            self.prober
                .probe(&Probe { placements, ..Probe::whole(&scene.src, &scene.dst, &scene.params, true) })
        })
    }

    /// They pass what 16 bits hold, with a sign and without.
    fn wide_pitches(&mut self) -> Result<(), NoneLeft> {
        for (pitch, bottom_up) in [(33_000, false), (66_000, false), (66_000, true)] {
            let widened =
                |layout: Layout| Layout { pitch: pitch * layout.pixel_bytes.min(1), bottom_up, ..layout };
            let layouts = self.random.layouts((19, 3), false).map(widened);
            let scene = self.random.scene_on(layouts, self.job.timed_params());
            self.in_place(&scene, &scene.params)?;
        }
        Ok(())
    }

    fn real_sizes(&mut self) -> Result<(), NoneLeft> {
        self.special_values((1..=72).map(|width| (width, 2)), true)?;
        self.special_values(SMALL_DISPLAYS.iter().copied(), false)?;
        for size in (201..=2048).map(|width| (width, 2)).chain(LARGE_DISPLAYS.iter().copied()) {
            let scene = self.random.scene(size, false, self.job.timed_params());
            self.in_place(&scene, &scene.params)?;
        }
        // They come last, since guarded memory that has grown is slower to protect.
        self.crossed(FRAMES)?;
        self.untidy(HUGE_FRAME)
    }
}
