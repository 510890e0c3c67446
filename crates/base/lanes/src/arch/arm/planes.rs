//! Sixteen pixels as one vector for each byte, which NEON's de-interleaving loads give for free.

use core::arch::aarch64::*;

use bytemuck::cast;

use crate::arch::register::Register;
use crate::vector::{Lanes, Quads};

#[derive(Clone, Copy)]
pub struct Planes<V>([V; 4]);

type Plane<Token> = Register<Token, uint16x8_t>;

impl<Token: Copy> Quads<Plane<Token>> for Planes<Plane<Token>>
where
    Plane<Token>: Lanes<Token = Token>,
{
    const PIXELS: usize = 16;

    #[inline(always)]
    fn load32(token: Token, bytes: &[u8]) -> Self {
        // SAFETY: the slice has the 64 bytes that are read.
        let planes = unsafe { vld4q_u8(bytes[..64].as_ptr()) };
        Self([planes.0, planes.1, planes.2, planes.3].map(|plane| Register(token, cast(plane))))
    }

    #[inline(always)]
    fn load24(token: Token, bytes: &[u8]) -> Self {
        // SAFETY: the slice has the 48 bytes that are read.
        let planes = unsafe { vld3q_u8(bytes[..48].as_ptr()) };
        Self([planes.0, planes.1, planes.2, cast([0_u8; 16])].map(|plane| Register(token, cast(plane))))
    }

    #[inline(always)]
    fn load_coverage(token: Token, bytes: &[u8]) -> Self {
        Self([Lanes::load(token, bytes); 4]).coverage()
    }

    #[inline(always)]
    fn store32(self, bytes: &mut [u8]) {
        let [blue, green, red, top] = self.0.map(Register::view);
        // SAFETY: the slice has the 64 bytes that are written.
        unsafe { vst4q_u8(bytes[..64].as_mut_ptr(), uint8x16x4_t(blue, green, red, top)) };
    }

    #[inline(always)]
    fn store24(self, bytes: &mut [u8]) {
        let [blue, green, red, _] = self.0.map(Register::view);
        // SAFETY: the slice has the 48 bytes that are written.
        unsafe { vst3q_u8(bytes[..48].as_mut_ptr(), uint8x16x3_t(blue, green, red)) };
    }

    #[inline(always)]
    fn token(self) -> Token {
        self.0[0].0
    }

    #[inline(always)]
    fn splat(self, pixel: u32) -> Self {
        Self(pixel.to_le_bytes().map(|byte| self.0[0].splat_bytes(byte)))
    }

    #[inline(always)]
    fn zip(self, other: Self, bytewise: impl Fn(Plane<Token>, Plane<Token>) -> Plane<Token>) -> Self {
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
    fn fainter(self, opacity: u8) -> Self {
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
        self.zip(Self([alpha.xor(alpha.splat(0xFFFF)); 4]), Lanes::mul_div255_bytes)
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
    fn gather(self, table: &[u32; 256]) -> Self {
        let indices: [u8; 16] = self.0[0].view();
        let pixels = indices.map(|index| table[usize::from(index)].to_le_bytes());
        Self::load32(self.token(), pixels.as_flattened())
    }

    #[inline(always)]
    fn select_colour(self, colour: u32, then: Self, otherwise: Self) -> Self {
        let [blue, green, red, _] = self.zip(self.splat(colour), Lanes::xor).0;
        let difference = blue.or(green).or(red);
        then.zip(otherwise, |then, otherwise| difference.select_equal_bytes(then.splat(0), then, otherwise))
    }
}
