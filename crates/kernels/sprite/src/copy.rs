use blit_lanes::prelude::*;

/// The source as it is. With [`keyed`](Keyable::keyed), the classic sprite. On [`Index8`] the key is an index.
#[derive(Clone, Copy, Debug, Default)]
pub struct CopyPixels;

impl Kernel for CopyPixels {}
impl Keyable for CopyPixels {}

impl<F: Copyable> Blend<F> for CopyPixels {
    #[inline]
    fn run(self, blit: Blit<'_, impl Dispatch, impl Key>) -> Result<(), Error> {
        blit.take_source::<F>()
    }

    #[inline]
    fn run_from(self, picture: &Picture<'_>, blit: Blit<'_, impl Dispatch, impl Key>) -> Result<(), Error> {
        blit.take_picture::<F>(picture)
    }
}
