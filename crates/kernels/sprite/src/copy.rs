use blit_lanes::prelude::*;

/// The source as it is. With [`keyed`](Keyable::keyed), the classic sprite.
#[derive(Clone, Copy, Debug, Default)]
pub struct CopyPixels;

impl Kernel for CopyPixels {}
impl Keyable for CopyPixels {}

impl<F: Blendable> Blend<F> for CopyPixels {
    #[inline]
    fn run(self, blit: Blit<'_, impl Dispatch, impl Key>) -> Result<(), Error> {
        blit.mix::<F>(self)
    }
}

impl Mix for CopyPixels {
    #[inline(always)]
    fn pixel<P: Packing>(&self, s: u32, _: u32) -> u32 {
        s
    }

    #[inline(always)]
    fn vector<P: Packing, V: Lanes>(&self, s: V, _: V) -> V {
        s
    }
}
