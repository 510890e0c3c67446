//! The ways in which a block of pixels travels between memory and registers.

use core::marker::PhantomData;

use blit_pixels::packing::{OneByte, Packing};

use crate::sealed::Sealed;
use crate::vector::{Lanes, Quads};

/// The most bytes that any shape moves at once.
pub const LARGEST_BLOCK: usize = 192;

/// The row loops' pointer arithmetic trusts `bytes`, so only this crate may implement it.
///
/// ```compile_fail,E0277
/// use blit_lanes::{op::shape::Shape, vector::Lanes};
/// struct Lying;
/// impl Shape for Lying {
///     type Registers<V: Lanes> = ();
///     fn bytes<V: Lanes>() -> usize { 1 }
///     fn load<V: Lanes>(_: V::Token, _: &[u8]) {}
///     fn store<V: Lanes>(_: (), _: &mut [u8]) {}
/// }
/// ```
pub trait Shape: Sealed {
    type Registers<V: Lanes>: Copy;

    /// The length of the slices that `load` and `store` get.
    fn bytes<V: Lanes>() -> usize;
    fn load<V: Lanes>(token: V::Token, bytes: &[u8]) -> Self::Registers<V>;
    fn store<V: Lanes>(registers: Self::Registers<V>, bytes: &mut [u8]);

    /// `load` from fewer bytes, given [`Lanes::HAS_MASKS`]. The array stays in registers.
    #[inline(always)]
    fn load_part<V: Lanes>(token: V::Token, bytes: &[u8]) -> Self::Registers<V> {
        let mut block = [0; LARGEST_BLOCK];
        for index in 0..Self::bytes::<V>().div_ceil(V::BYTES) {
            V::load_part(token, &bytes[bytes.len().min(index * V::BYTES)..])
                .store(&mut block[index * V::BYTES..]);
        }
        Self::load::<V>(token, &block[..Self::bytes::<V>()])
    }

    /// Gives a source its [`Widened`] alphas, if it has a plane of them.
    #[inline(always)]
    fn with_alphas<V: Lanes>(colours: Self::Registers<V>, _alphas: V) -> Self::Registers<V> {
        colours
    }

    /// The colours of `new` under the spare bits of `old`, for pixels of the packing `P`.
    #[inline(always)]
    fn with_spare_bits<V: Lanes, P: Packing>(
        new: Self::Registers<V>,
        _old: Self::Registers<V>,
    ) -> Self::Registers<V> {
        const { assert!(P::TOP == 0, "this shape has no spare bits") };
        new
    }
}

pub type Registers<S, V> = <S as Shape>::Registers<V>;

/// A shape that knows where each pixel starts.
pub trait KeyShape: Shape {
    /// `then` where the colour of `pixels` is `key`, and `otherwise` elsewhere.
    fn select_key<V: Lanes>(
        pixels: Self::Registers<V>,
        key: u32,
        then: Self::Registers<V>,
        otherwise: Self::Registers<V>,
    ) -> Self::Registers<V>;
}

impl<P> Sealed for Flat<P> {}
impl<P> Sealed for Grouped<P> {}
impl<Other> Sealed for Split<Other> {}
impl<P> Sealed for Planar<P> {}
impl<S> Sealed for Indices<S> {}
impl Sealed for Widened {}
impl Sealed for Tripled {}

/// One vector of 16-bit pixel values, or of plain bytes. A source of no bytes loads as zeros.
pub struct Flat<P>(PhantomData<P>);

impl<P: Packing> Shape for Flat<P> {
    type Registers<V: Lanes> = V;

    #[inline(always)]
    fn bytes<V: Lanes>() -> usize {
        if P::BYTES == 0 { 0 } else { V::BYTES }
    }

    #[inline(always)]
    fn load<V: Lanes>(token: V::Token, bytes: &[u8]) -> V {
        let words = V::load(token, if P::BYTES == 0 { &[0; LARGEST_BLOCK] } else { bytes });
        if P::BIG_ENDIAN { words.swap_bytes() } else { words }
    }

    #[inline(always)]
    fn store<V: Lanes>(words: V, bytes: &mut [u8]) {
        if P::BIG_ENDIAN { words.swap_bytes() } else { words }.store(bytes);
    }

    #[inline(always)]
    fn with_spare_bits<V: Lanes, Q: Packing>(new: V, old: V) -> V {
        selected(if Q::IS_WORD { old.splat(Q::TOP) } else { old.splat32(Q::TOP) }, old, new)
    }
}

/// The bits of `then` where `mask` is set, and those of `otherwise` elsewhere.
#[inline(always)]
pub fn selected<V: Lanes>(mask: V, then: V, otherwise: V) -> V {
    otherwise.xor(otherwise.xor(then).and(mask))
}

/// For 8- and 16-bit pixels only.
impl<P: Packing> KeyShape for Flat<P> {
    #[inline(always)]
    fn select_key<V: Lanes>(pixels: V, key: u32, then: V, otherwise: V) -> V {
        if P::BYTES == 1 {
            return pixels.select_equal_bytes(pixels.splat_bytes(key as u8), then, otherwise);
        }
        pixels.mask(P::COLOUR).select_equal(pixels.splat(key), then, otherwise)
    }
}

/// Whole 24- or 32-bit pixels, or the coverage bytes for as many.
pub struct Grouped<P>(PhantomData<P>);

impl<P: Packing> Shape for Grouped<P> {
    type Registers<V: Lanes> = V::Quads;

    #[inline(always)]
    fn bytes<V: Lanes>() -> usize {
        V::Quads::PIXELS * P::BYTES
    }

    #[inline(always)]
    fn load<V: Lanes>(token: V::Token, bytes: &[u8]) -> V::Quads {
        V::Quads::load(token, bytes, P::BYTES)
    }

    #[inline(always)]
    fn store<V: Lanes>(pixels: V::Quads, bytes: &mut [u8]) {
        pixels.store(bytes, P::BYTES);
    }

    #[inline(always)]
    fn with_spare_bits<V: Lanes, Q: Packing>(new: V::Quads, old: V::Quads) -> V::Quads {
        new.zip(new.zip(old, V::xor).zip(old.splat(Q::TOP), V::and), V::xor)
    }
}

impl<P: Packing> KeyShape for Grouped<P> {
    #[inline(always)]
    fn select_key<V: Lanes>(pixels: V::Quads, key: u32, then: V::Quads, otherwise: V::Quads) -> V::Quads {
        pixels.select_colour(key, then, otherwise)
    }
}

/// 32-bit pixels as a vector of their low words and one of their high words. They stay in order only if they meet
/// narrower pixels, `Other`, since that costs AVX2 six moves between the halves of a vector.
pub struct Split<Other = OneByte>(PhantomData<Other>);

impl<Other: Packing> Split<Other> {
    #[inline(always)]
    fn keeps_order<V: Lanes>() -> bool {
        V::BYTES != 32 || !matches!(Other::BYTES, 0 | 4)
    }

    /// Puts a word for each pixel in the order that the pixels have here.
    #[inline(always)]
    pub fn in_its_order<V: Lanes>(words: V) -> V {
        if Self::keeps_order::<V>() {
            return words;
        }
        let mut pixels = [0; LARGEST_BLOCK];
        words.store_joined(words, &mut pixels);
        Self::load::<V>(words.token(), &pixels)[0]
    }
}

/// Exchanges the high words of the first vector with the low words of the second.
#[inline(always)]
fn transposed<V: Lanes>([first, second]: [V; 2]) -> [V; 2] {
    [
        first.and(first.splat32(0xFFFF)).or(second.shl32(16)),
        first.shr32(16).or(second.and(first.splat32(0xFFFF_0000))),
    ]
}

impl Split {
    /// Blue, green, red and alpha. `SWAP` exchanges red and blue.
    #[inline(always)]
    pub fn channels<V: Lanes, const SWAP: bool>([low, high]: [V; 2]) -> [V; 4] {
        let (blue, red) = if SWAP { (high, low) } else { (low, high) };
        [blue.mask(0xFF), low.shr(8), red.mask(0xFF), high.shr(8)]
    }

    /// The inverse of [`channels`](Self::channels).
    #[inline(always)]
    pub fn from_channels<V: Lanes, const SWAP: bool>([blue, green, red, alpha]: [V; 4]) -> [V; 2] {
        let (low, high) = if SWAP { (red, blue) } else { (blue, red) };
        [low.insert_above(green, 8), high.insert_above(alpha, 8)]
    }
}

impl<Other: Packing> Shape for Split<Other> {
    type Registers<V: Lanes> = [V; 2];

    #[inline(always)]
    fn bytes<V: Lanes>() -> usize {
        2 * V::BYTES
    }

    #[inline(always)]
    fn load<V: Lanes>(token: V::Token, bytes: &[u8]) -> [V; 2] {
        if Self::keeps_order::<V>() {
            return V::load_split(token, bytes);
        }
        transposed([V::load(token, bytes), V::load(token, &bytes[V::BYTES..])])
    }

    #[inline(always)]
    fn store<V: Lanes>([low, high]: [V; 2], bytes: &mut [u8]) {
        if Self::keeps_order::<V>() {
            return low.store_joined(high, bytes);
        }
        let [first, second] = transposed([low, high]);
        first.store(bytes);
        second.store(&mut bytes[V::BYTES..]);
    }

    #[inline(always)]
    fn with_spare_bits<V: Lanes, P: Packing>([low, high]: [V; 2], old: [V; 2]) -> [V; 2] {
        [low, selected(high.splat(P::TOP >> 16), old[1], high)]
    }
}

impl<Other: Packing> KeyShape for Split<Other> {
    #[inline(always)]
    fn select_key<V: Lanes>([low, high]: [V; 2], key: u32, then: [V; 2], otherwise: [V; 2]) -> [V; 2] {
        let (misses, zero) =
            (low.xor(low.splat(key)).or(high.mask(0xFF).xor(low.splat(key >> 16))), low.splat(0));
        [misses.select_equal(zero, then[0], otherwise[0]), misses.select_equal(zero, then[1], otherwise[1])]
    }
}

/// One byte for each 32-bit pixel of the shape `S`. They come as the first words of a vector, and also in ordinary
/// registers, where they can index a table. What an op does not use is never loaded.
pub struct Indices<S>(PhantomData<S>);

impl<S: Shape> Shape for Indices<S> {
    type Registers<V: Lanes> = (V, [usize; 32]);

    #[inline(always)]
    fn bytes<V: Lanes>() -> usize {
        S::bytes::<V>() / 4
    }

    #[inline(always)]
    fn load<V: Lanes>(token: V::Token, bytes: &[u8]) -> Self::Registers<V> {
        let (mut indices, mut padded) = ([0; 32], [0; 32]);
        // After a wider load, the compiler would extract them from it, which is slower.
        for place in 0..Self::bytes::<V>() {
            indices[place] = bytes[place].into();
        }
        padded[..Self::bytes::<V>()].copy_from_slice(bytes);
        (V::load_widened(token, &padded[..V::BYTES / 2]), indices)
    }

    fn store<V: Lanes>(_: Self::Registers<V>, _: &mut [u8]) {
        unreachable!("indices are only a source")
    }
}

/// A vector of 16-bit colours, and one of their alphas from a second plane.
pub struct Planar<P>(PhantomData<P>);

impl<P: Packing> Shape for Planar<P> {
    type Registers<V: Lanes> = [V; 2];

    #[inline(always)]
    fn bytes<V: Lanes>() -> usize {
        V::BYTES
    }

    #[inline(always)]
    fn load<V: Lanes>(token: V::Token, bytes: &[u8]) -> [V; 2] {
        [Flat::<P>::load::<V>(token, bytes); 2]
    }

    fn store<V: Lanes>(_: [V; 2], _: &mut [u8]) {
        unreachable!("two planes are only a source")
    }

    #[inline(always)]
    fn with_alphas<V: Lanes>([colours, _]: [V; 2], alphas: V) -> [V; 2] {
        [colours, alphas]
    }
}

/// Bytes widened to words, to meet 16-bit pixels.
pub struct Widened;

impl Shape for Widened {
    type Registers<V: Lanes> = V;

    #[inline(always)]
    fn bytes<V: Lanes>() -> usize {
        V::BYTES / 2
    }

    #[inline(always)]
    fn load<V: Lanes>(token: V::Token, bytes: &[u8]) -> V {
        V::load_widened(token, bytes)
    }

    #[inline(always)]
    fn load_part<V: Lanes>(token: V::Token, bytes: &[u8]) -> V {
        V::load_widened_part(token, bytes)
    }

    fn store<V: Lanes>(_: V, _: &mut [u8]) {
        unreachable!("widened bytes are only a source")
    }
}

/// Three vectors of plain bytes: the least that holds whole 24-bit pixels.
pub struct Tripled;

impl Shape for Tripled {
    type Registers<V: Lanes> = [V; 3];

    #[inline(always)]
    fn bytes<V: Lanes>() -> usize {
        3 * V::BYTES
    }

    #[inline(always)]
    fn load<V: Lanes>(token: V::Token, bytes: &[u8]) -> [V; 3] {
        [V::load(token, bytes), V::load(token, &bytes[V::BYTES..]), V::load(token, &bytes[2 * V::BYTES..])]
    }

    #[inline(always)]
    fn store<V: Lanes>([first, second, third]: [V; 3], bytes: &mut [u8]) {
        first.store(bytes);
        second.store(&mut bytes[V::BYTES..]);
        third.store(&mut bytes[2 * V::BYTES..]);
    }
}
