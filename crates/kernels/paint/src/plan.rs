//! A draw that no path can do as its source lies.
//!
//! ```text
//! until a path takes the draw:
//!     add the next stage that takes it, and go on with the draw that the stage leaves
//! for each tile: run the stages, mirror, rotate and zoom, and run the path
//! ```

use blit_lanes::prelude::*;

use crate::effects::Effects;
use crate::mode::Mode;
use crate::needs::{Draw, EffectBits, MOVES, OPACITY};
use crate::request::{Request, needs_of};
use crate::row::Stage;
use crate::table::Table;

/// The longest plan widens, clears a key, merges alphas, modulates, recolours, fades out, swaps and premultiplies.
const MOST_STAGES: usize = 8;

pub(crate) const NOT_LISTED: Error =
    Error::SourceUnsupported("this build has no code for that source, mode or effect");

pub struct Plan<'t> {
    pub stages: [Option<&'t Stage>; MOST_STAGES],
    /// The path's place in the table. With none, the draw ends in a copy.
    pub path: Option<usize>,
    /// The effects that the stages leave.
    effects: EffectBits,
    /// The widest pixel that a stage writes.
    pixel_bytes: usize,
}

impl Table {
    /// There is a plan for every draw that the table lists.
    #[inline(always)]
    pub fn plan(&self, draw: Draw) -> Option<Plan<'_>> {
        let (mut chosen, mut rest, mut pixel_bytes) = ([None; _], draw, 0);
        let (mut stages, mut free) = (self.stages.iter().map_while(Option::as_ref), chosen.iter_mut());
        let path = loop {
            let is_plain = rest.mode == Mode::Over && rest.effects & !MOVES == 0;
            if is_plain && self.copied >> rest.source_index() & 1 == 1 {
                break None;
            }
            if let path @ Some(_) = self.path_for(rest) {
                break path;
            }
            let stage = stages.find(|stage| {
                stage.takes.has(rest)
                    && stage.requires & !rest.effects == 0
                    && stage.origins >> draw.source_index() & 1 == 1
            })?;
            *free.next()? = Some(stage);
            rest = Draw {
                source: stage.gives.or(rest.source),
                mode: if stage.meets_mode { Mode::Over } else { rest.mode },
                effects: rest.effects & !stage.meets,
            };
            pixel_bytes = rest.source.map_or(0, PixelFormat::bytes).max(pixel_bytes);
        };
        Some(Plan { stages: chosen, path, effects: rest.effects, pixel_bytes })
    }

    #[inline(never)]
    pub(crate) fn draw_in_stages(
        &self,
        request: &Request<'_>,
        picture: &Picture<'_>,
        blit: Blit<'_, Chosen>,
    ) -> Result<(), Error> {
        let draw = request.draw(needs_of(picture));
        let Some(plan) = &self.plan(draw) else { return Err(NOT_LISTED) };
        let path = plan.path.and_then(|place| self.path_at(place));
        let at_full_opacity;
        let rest = if (draw.effects ^ plan.effects) & OPACITY == 0 {
            request
        } else {
            at_full_opacity = Request { effects: Effects { opacity: 255, ..request.effects }, ..*request };
            &at_full_opacity
        };
        blit.in_tiles(
            picture,
            Staging { pixel_bytes: plan.pixel_bytes, is_copy: path.is_none() },
            |mut tile| {
                let mut after_moving = None;
                for stage in plan.stages.iter().map_while(|stage| *stage) {
                    if stage.meets_mode {
                        after_moving = Some(stage);
                    } else {
                        (stage.run)(request, &mut tile)?;
                    }
                }
                let Some(path) = path else {
                    tile.copy();
                    return Ok(());
                };
                tile.orient(
                    #[inline(never)]
                    |mut tile| {
                        after_moving.map_or(Ok(()), |stage| (stage.run)(request, &mut tile.reborrow()))?;
                        let (blit, alphas) = tile.blit();
                        path(rest, blit, alphas)
                    },
                )
            },
        )
    }
}
