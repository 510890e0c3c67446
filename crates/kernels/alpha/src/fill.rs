use blit_lanes::prelude::*;
use blit_lanes::shape::{LARGEST_BLOCK, Shape};
use blit_lerp::exact;

/// The exact blend towards one colour: a translucent window, or a fade to any colour.
#[derive(Clone, Copy, Debug)]
pub struct Fill {
    colour: u32,
    alpha: u8,
}

impl Fill {
    /// `colour` is a pixel value of the surface's format. Alpha 255 paints it solid.
    pub const fn new(colour: u32, alpha: u8) -> Self {
        Self { colour, alpha }
    }
}

impl Kernel for Fill {}

impl Ramp for Fill {
    fn at(progress: Progress) -> Self {
        Self::new(0, progress.level(255) as u8)
    }
}

impl<F: Blendable> Fade<F> for Fill {
    #[inline]
    fn run(self, blit: Blit<'_, impl Dispatch, impl Key>) -> Result<(), Error> {
        if const { F::Packing::BYTES == 3 } {
            let mut pattern = [0; LARGEST_BLOCK];
            pattern.chunks_exact_mut(3).for_each(|pixel| ThreeBytes::write(self.colour, pixel));
            blit.run(PatternFill { fill: self, pattern })
        } else {
            blit.shade::<F>(self)
        }
    }
}

impl Shade for Fill {
    #[inline(always)]
    fn pixel<P: Packing>(&self, d: u32) -> u32 {
        P::map_colours(self.colour, d, |s, d, _| exact::channel(s, d, self.alpha.into()))
    }

    #[inline(always)]
    fn vector<P: Packing, V: Lanes>(&self, d: V) -> V {
        let alpha = u32::from(self.alpha);
        if P::IS_WORD {
            exact::into_words::<P, V>(d.splat(self.colour).unpack::<P>(), d, d.splat(alpha))
        } else {
            d.splat32(self.colour).lerp_bytes(d, d.splat32(P::pack([alpha; 3])))
        }
    }
}

/// A 24-bit colour repeats every three vectors.
#[derive(Clone, Copy)]
struct PatternFill {
    fill: Fill,
    pattern: [u8; LARGEST_BLOCK],
}

impl PixelOp for PatternFill {
    type Src = NoBytes;
    type Dst = ThreeBytes;

    #[inline(always)]
    fn pixel(&self, _: u32, d: u32, _: Phase) -> u32 {
        self.fill.pixel::<ThreeBytes>(d)
    }
}

impl VectorOp for PatternFill {
    type SrcShape = Absent;
    type DstShape = Tripled;

    #[inline(always)]
    fn vector<V: Lanes>(&self, (): (), d: [V; 3], _: Phase) -> [V; 3] {
        let (s, alpha) = (Tripled::load::<V>(d[0].token(), &self.pattern), d[0].splat_bytes(self.fill.alpha));
        [s[0].lerp_bytes(d[0], alpha), s[1].lerp_bytes(d[1], alpha), s[2].lerp_bytes(d[2], alpha)]
    }
}
