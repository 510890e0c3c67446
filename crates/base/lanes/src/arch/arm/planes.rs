//! Sixteen pixels as one vector for each byte, which NEON's de-interleaving loads give for free.

use core::arch::aarch64::*;

use bytemuck::cast;

use crate::vector::{Lanes, Quads, bytes_of, read};

#[derive(Clone, Copy)]
pub struct Planes<V>([V; 4]);

impl<V: Lanes> Quads<V> for Planes<V> {
    const PIXELS: usize = 16;

    #[inline(always)]
    fn load(token: V::Token, bytes: &[u8], pixel_bytes: usize) -> Self {
        let zero = cast([0_u8; 16]);
        // SAFETY: the slice has the bytes that are read.
        let planes = unsafe {
            match pixel_bytes {
                1 => uint8x16x4_t(read(bytes), read(bytes), read(bytes), zero),
                3 => {
                    let uint8x16x3_t(blue, green, red) = vld3q_u8(bytes[..48].as_ptr());
                    uint8x16x4_t(blue, green, red, zero)
                }
                _ => vld4q_u8(bytes[..64].as_ptr()),
            }
        };
        Self([planes.0, planes.1, planes.2, planes.3].map(|plane| V::load(token, bytemuck::bytes_of(&plane))))
    }

    #[inline(always)]
    fn store(self, bytes: &mut [u8], pixel_bytes: usize) {
        let [blue, green, red, top] = self.0.map(|plane| cast(bytes_of(plane)));
        // SAFETY: the slice has the bytes that are written.
        unsafe {
            match pixel_bytes {
                3 => vst3q_u8(bytes[..48].as_mut_ptr(), uint8x16x3_t(blue, green, red)),
                _ => vst4q_u8(bytes[..64].as_mut_ptr(), uint8x16x4_t(blue, green, red, top)),
            }
        }
    }

    #[inline(always)]
    fn token(self) -> V::Token {
        self.0[0].token()
    }

    #[inline(always)]
    fn splat(self, pixel: u32) -> Self {
        Self(pixel.to_le_bytes().map(|byte| self.0[0].splat_bytes(byte)))
    }

    #[inline(always)]
    fn zip(self, other: Self, bytewise: impl Fn(V, V) -> V) -> Self {
        let (a, b) = (self.0, other.0);
        Self([bytewise(a[0], b[0]), bytewise(a[1], b[1]), bytewise(a[2], b[2]), bytewise(a[3], b[3])])
    }

    #[inline(always)]
    fn swap_red_blue(self) -> Self {
        let [blue, green, red, top] = self.0;
        Self([red, green, blue, top])
    }

    #[inline(always)]
    fn coverage(self) -> Self {
        let top = self.0[3];
        Self([top, top, top, top.splat(0)])
    }

    #[inline(always)]
    fn scaled(self, opacity: u8) -> Self {
        let alpha = self.0[0];
        Self([alpha.mul_div255_bytes(alpha.splat_bytes(opacity)); 4]).coverage()
    }

    #[inline(always)]
    fn with_alpha(self, coverage: Self) -> Self {
        let [blue, green, red, _] = self.0;
        Self([blue, green, red, coverage.0[0]])
    }

    #[inline(always)]
    fn left_uncovered_by(self, source: Self) -> Self {
        let alpha = source.0[3];
        self.zip(Self([alpha.xor(alpha.splat(0xFFFF)); 4]), V::mul_div255_bytes)
    }

    #[inline(always)]
    fn lerp_colours(self, d: Self, coverage: Self) -> Self {
        let [blue, green, red, _] = self.lerp_channels(d, coverage).0;
        Self([blue, green, red, d.0[3]])
    }

    #[inline(always)]
    fn lerp_channels(self, d: Self, coverage: Self) -> Self {
        self.zip(d, |s, d| s.lerp_bytes(d, coverage.0[0]))
    }

    #[inline(always)]
    fn select_colour(self, colour: u32, then: Self, otherwise: Self) -> Self {
        let [blue, green, red, _] = self.zip(self.splat(colour), V::xor).0;
        let difference = blue.or(green).or(red);
        then.zip(otherwise, |then, otherwise| difference.select_equal_bytes(then.splat(0), then, otherwise))
    }
}
