//! Buffers of the `image` crate as surfaces, with no copy.

use core::ops::{Deref, DerefMut};

use image::{ImageBuffer, Luma, Pixel, Rgb, Rgba};

use crate::{A8, Abgr8888, Bgr888, Error, Format, Surface, SurfaceMut, Xbgr8888};

/// A format with the bytes of the `image` crate's pixel type `P`.
pub trait SameBytesAs<P>: Format {}
impl SameBytesAs<Rgb<u8>> for Bgr888 {}
impl SameBytesAs<Rgba<u8>> for Abgr8888 {}
impl SameBytesAs<Rgba<u8>> for Xbgr8888 {}
impl SameBytesAs<Luma<u8>> for A8 {}

impl<'a, F, P, C> TryFrom<&'a ImageBuffer<P, C>> for Surface<'a, F>
where
    F: SameBytesAs<P>,
    P: Pixel<Subpixel = u8>,
    C: Deref<Target = [u8]>,
{
    type Error = Error;

    fn try_from(image: &'a ImageBuffer<P, C>) -> Result<Self, Error> {
        Self::new::<u8>(image, image.width(), image.height())
    }
}

impl<'a, F, P, C> TryFrom<&'a mut ImageBuffer<P, C>> for SurfaceMut<'a, F>
where
    F: SameBytesAs<P>,
    P: Pixel<Subpixel = u8>,
    C: DerefMut<Target = [u8]>,
{
    type Error = Error;

    fn try_from(image: &'a mut ImageBuffer<P, C>) -> Result<Self, Error> {
        let (width, height) = image.dimensions();
        Self::new::<u8>(image, width, height)
    }
}
