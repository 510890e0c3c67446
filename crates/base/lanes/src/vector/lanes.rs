//! The lane vocabulary. A default method is the plain way, and a backend overrides it where its
//! instruction set has a better one.

use crate::sealed::Sealed;

/// A new value for each value of a channel. Entry 0 must be 0, and a 5-bit channel reads the first 32.
pub type ChannelTable = [u8; 64];

/// The shuffle index that gives a zero byte.
pub const ZERO: u8 = 0x80;

/// A vector. Its lanes are unsigned 16-bit words, unless a method's name says bytes or 32.
///
/// A value proves that the CPU has its instructions, so `splat` takes one and ignores its lanes.
/// That proof has no size, and so the value is laid out as the vector alone.
pub trait Lanes: Sealed + Copy {
    type Token: Copy;
    type Quads: Quads<Self>;
    const BYTES: usize = size_of::<Self>();
    /// Whether `halving_add` is one instruction.
    const HAS_HALVING_ADD: bool = true;
    /// Whether `mul_high` is one instruction.
    const HAS_MUL_HIGH: bool = true;
    /// Whether `mul_round` is one instruction.
    const HAS_MUL_ROUND: bool = true;
    /// Whether `load_part` and `store_part` are one instruction each.
    const HAS_MASKS: bool = false;
    /// Whether the CPU can store past the caches.
    const HAS_STREAMING: bool = false;
    /// The blocks in a turn of a wide row's loop. An in-order core stalls unless it computes 4 before it stores any.
    /// With 2, a short loop on x86 no longer takes half as long again where it crosses a cache line.
    const UNROLL: usize = 1;

    /// The token, on a CPU that has the instructions.
    fn detect() -> Option<Self::Token>;

    /// Whether users of such a CPU get this backend unasked.
    #[inline(always)]
    fn is_default() -> bool {
        true
    }

    /// Runs `work`, which must be inlined, with this backend's instructions enabled.
    #[inline(always)]
    fn vectorize(_: Self::Token, work: impl FnOnce()) {
        work();
    }

    #[inline(always)]
    fn token(self) -> Self::Token {
        // SAFETY: a token has no size, and `self` proves what it does.
        unsafe { core::mem::zeroed() }
    }

    #[inline(always)]
    fn load(_: Self::Token, bytes: &[u8]) -> Self {
        // SAFETY: the slice has a vector's bytes, of which any are valid, and the token is the proof.
        unsafe { bytes[..Self::BYTES].as_ptr().cast::<Self>().read_unaligned() }
    }

    #[inline(always)]
    fn store(self, bytes: &mut [u8]) {
        // SAFETY: the slice has a vector's bytes.
        unsafe { bytes[..Self::BYTES].as_mut_ptr().cast::<Self>().write_unaligned(self) };
    }

    /// Half a vector of bytes, one in each word.
    fn load_widened(token: Self::Token, bytes: &[u8]) -> Self;
    /// Two vectors of 32-bit values, as their low words and their high words.
    fn load_split(token: Self::Token, bytes: &[u8]) -> [Self; 2];
    /// The inverse of `load_split`.
    fn store_joined(self, high: Self, bytes: &mut [u8]);

    fn splat32(self, value: u32) -> Self;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    fn add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    fn sub_bytes(self, other: Self) -> Self;
    fn add_saturating(self, other: Self) -> Self;
    fn sub_saturating(self, other: Self) -> Self;
    fn add_saturating_bytes(self, other: Self) -> Self;
    fn sub_saturating_bytes(self, other: Self) -> Self;
    fn shl(self, bits: u32) -> Self;
    fn shr(self, bits: u32) -> Self;
    fn shr_signed(self, bits: u32) -> Self;
    fn shl32(self, bits: u32) -> Self;
    fn shr32(self, bits: u32) -> Self;
    fn mul_low(self, other: Self) -> Self;
    fn mul_high(self, other: Self) -> Self;
    /// Signed `(self * weight + 0x4000) >> 15`, for `self` within ±8,191 unless that is one instruction.
    fn mul_round(self, weight: Self) -> Self;
    /// All ones in the lanes where `self` is above `other`, as signed numbers.
    fn above_signed(self, other: Self) -> Self;
    /// `then` in the lanes where `self` equals `other`, and `otherwise` in the rest.
    fn select_equal(self, other: Self, then: Self, otherwise: Self) -> Self;
    fn select_equal_bytes(self, other: Self, then: Self, otherwise: Self) -> Self;
    /// 32-bit lanes below 2^31 as `f32`.
    fn to_floats(self) -> Self;
    /// The inverse. Every lane must be from 0 to below 2^31.
    fn truncate_floats(self) -> Self;
    fn add_floats(self, other: Self) -> Self;
    fn mul_floats(self, other: Self) -> Self;
    fn div_floats(self, divisor: Self) -> Self;

    /// Alternates the lanes of two vectors, of 2 or 4 bytes each, within each 128 bits: the lower ones, and the upper.
    #[inline(always)]
    fn interleave(self, other: Self, lane_bytes: usize) -> [Self; 2] {
        let mut both = [0; 32];
        if lane_bytes == 2 {
            self.store_joined(other, &mut both);
        } else {
            let [a, b]: [[u32; 4]; 2] = [read(&bytes_of(self)), read(&bytes_of(other))];
            write([a[0], b[0], a[1], b[1], a[2], b[2], a[3], b[3]], &mut both);
        }
        [Self::load(self.token(), &both), Self::load(self.token(), &both[16..])]
    }

    /// Loads each 128 bits from a place of its own, `step` bytes after the last.
    ///
    /// # Safety
    /// 16 bytes must be readable at each place.
    #[inline(always)]
    unsafe fn load_parts(token: Self::Token, first: *const u8, _step: isize) -> Self {
        // SAFETY: the caller's promise.
        Self::load(token, unsafe { core::slice::from_raw_parts(first, 16) })
    }

    /// Whether [`load_column`](Self::load_column) can read such a column in one instruction.
    #[inline(always)]
    fn gathers_columns(_top: *const u8, _stride: isize, _lane_bytes: usize) -> bool {
        false
    }

    /// Loads each lane, of 2 or 4 bytes, from a row of its own.
    ///
    /// # Safety
    /// Each lane must be readable, and [`gathers_columns`](Self::gathers_columns) must hold.
    #[inline(always)]
    unsafe fn load_column(token: Self::Token, top: *const u8, stride: isize, lane_bytes: usize) -> Self {
        let mut bytes = [0; 64];
        for (y, lane) in bytes[..Self::BYTES].chunks_exact_mut(lane_bytes).enumerate() {
            // SAFETY: the caller's promise.
            unsafe { top.offset(stride * y as isize).copy_to_nonoverlapping(lane.as_mut_ptr(), lane_bytes) };
        }
        Self::load(token, &bytes)
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        read::<u128>(&bytes_of(self)) == 0
    }

    /// Replaces each byte by its entry of the first 32 or 64. `None` without a shuffle that does so quickly.
    #[inline(always)]
    fn look_up_bytes(self, _table: &ChannelTable, _entries: usize) -> Option<Self> {
        None
    }

    /// Replaces each word by its entry of the first 32 or 64, whatever its upper bits. `None` without such a shuffle.
    #[inline(always)]
    fn look_up_words(self, _table: [Self; 2], _entries: usize) -> Option<Self> {
        None
    }

    /// Stores past the caches, given [`HAS_STREAMING`](Self::HAS_STREAMING).
    ///
    /// # Safety
    /// `to` must be aligned to a vector, and writable for one. A store fence must follow.
    unsafe fn stream(self, _to: *mut u8) {
        unreachable!("the CPU has no streaming stores")
    }

    /// As many of the bytes as fit, and then zeros, given [`HAS_MASKS`](Self::HAS_MASKS).
    fn load_part(_: Self::Token, _bytes: &[u8]) -> Self {
        unreachable!("the CPU has no masked loads")
    }

    /// [`load_widened`](Self::load_widened) from fewer bytes.
    #[inline(always)]
    fn load_widened_part(token: Self::Token, bytes: &[u8]) -> Self {
        let mut padded = [0; 64];
        Self::load_part(token, bytes).store(&mut padded);
        Self::load_widened(token, &padded)
    }

    /// Stores as many bytes as fit.
    fn store_part(self, _bytes: &mut [u8]) {
        unreachable!("the CPU has no masked stores")
    }

    /// The low 16 bits of `value` in every word.
    #[inline(always)]
    fn splat(self, value: u32) -> Self {
        self.splat32((value & 0xFFFF) * 0x1_0001)
    }

    #[inline(always)]
    fn splat_bytes(self, value: u8) -> Self {
        self.splat32(u32::from(value) * 0x0101_0101)
    }

    /// Keeps the low 16 of these bits in every word.
    #[inline(always)]
    fn mask(self, bits: u32) -> Self {
        self.and(self.splat(bits))
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        self.sub(self.sub_saturating(other))
    }

    #[inline(always)]
    fn swap_bytes(self) -> Self {
        self.shl(8).or(self.shr(8))
    }

    /// Rearranges the bytes of each 32-bit lane.
    #[inline(always)]
    fn shuffle32(self, order: [u8; 4]) -> Self {
        shuffled_by_shifts(self, order)
    }

    #[inline(always)]
    fn signed_low_byte(self) -> Self {
        self.shl(8).shr_signed(8)
    }

    /// `self | high << bits`, for `self` below `1 << bits`.
    #[inline(always)]
    fn insert_above(self, high: Self, bits: u32) -> Self {
        self.or(high.shl(bits))
    }

    /// The `bits`-wide field at `shift`, widened to 8 bits by repeating its top bits.
    #[inline(always)]
    fn widen_field(self, shift: u32, bits: u32) -> Self {
        // Two copies of the field side by side, scaled so that their top 8 bits land in the low byte.
        let pair = (1 << bits) + 1;
        let field = self.mask(((1 << bits) - 1) << shift);
        if shift + bits > 8 {
            field.mul_high(self.splat(pair << (24 - shift - 2 * bits)))
        } else {
            field.shl(16 - bits - shift).mul_high(self.splat(pair << (8 - bits)))
        }
    }

    /// `(self + other) / 2` for even words, with no overflow.
    #[inline(always)]
    fn halving_add(self, other: Self) -> Self {
        self.shr(1).add(other.shr(1))
    }

    /// `(self + other) / 2`, rounded down.
    #[inline(always)]
    fn average_bytes(self, other: Self) -> Self {
        self.and(other).add(self.xor(other).mask(0xFEFE).shr(1))
    }

    /// The nearest value to `self / 255`, for `self` up to 255 * 255.
    #[inline(always)]
    fn div255_round(self) -> Self {
        self.add(self.splat(128)).mul_high(self.splat(257))
    }

    /// The nearest value to `self * factor / 255`.
    #[inline(always)]
    fn mul_div255_bytes(self, factor: Self) -> Self {
        let low = self.mask(0xFF).mul_low(factor.mask(0xFF));
        let high = self.shr(8).mul_low(factor.shr(8));
        low.div255_round().insert_above(high.div255_round(), 8)
    }

    /// The nearest value to `(self * alpha + d * (255 - alpha)) / 255`.
    #[inline(always)]
    fn lerp_bytes(self, d: Self, alpha: Self) -> Self {
        let rest = alpha.xor(self.splat(0xFFFF));
        let low = self.mask(0xFF).mul_low(alpha.mask(0xFF)).add(d.mask(0xFF).mul_low(rest.mask(0xFF)));
        let high = self.shr(8).mul_low(alpha.shr(8)).add(d.shr(8).mul_low(rest.shr(8)));
        low.div255_round().insert_above(high.div255_round(), 8)
    }

    /// The low words and the high words of the entries that words below 256 index, where the table fits in registers.
    #[inline(always)]
    fn look_up_split(self, _table: &[u32; 256]) -> Option<[Self; 2]> {
        None
    }
}

/// [`Lanes::shuffle32`] for an instruction set that has no shuffle of bytes.
#[inline(always)]
pub(crate) fn shuffled_by_shifts<V: Lanes>(lanes: V, order: [u8; 4]) -> V {
    let top = lanes.shr32(24);
    match order {
        [3, ZERO, 3, ZERO] => top.or(top.shl32(16)),
        [3, 3, 3, ZERO] => top.or(top.shl32(16)).mul_low(top.splat32(0x01_0101)),
        [2, 1, 0, 3] => lanes.mask(0xFF00).or(lanes.mask(0xFF).shl32(16)).or(lanes.mask(0xFF).shr32(16)),
        [0, 1, 0, 1] => lanes.shl32(16).or(lanes.shl32(16).shr32(16)),
        [2, 3, 2, 3] => lanes.shr32(16).or(lanes.shr32(16).shl32(16)),
        _ => unreachable!("an order that no kernel uses"),
    }
}

/// A byte-shuffle control that takes `order` from each of four pixels, `step` bytes apart.
#[inline(always)]
pub(crate) fn shuffle_control(order: [u8; 4], step: u32) -> [u32; 4] {
    let (first, next) = (u32::from_le_bytes(order), step * 0x0101_0101);
    [first, first + next, first + 2 * next, first + 3 * next]
}

/// A 128-bit vector as it would be stored.
#[inline(always)]
pub(crate) fn bytes_of<V: Lanes>(lanes: V) -> [u8; 16] {
    let mut bytes = [0; 16];
    lanes.store(&mut bytes);
    bytes
}

/// The first bytes of a slice as a value.
#[inline(always)]
pub(crate) fn read<T: bytemuck::Pod>(bytes: &[u8]) -> T {
    // SAFETY: the slice has the value's bytes, of which any are valid.
    unsafe { bytes[..size_of::<T>()].as_ptr().cast::<T>().read_unaligned() }
}

#[inline(always)]
pub(crate) fn write<T: bytemuck::Pod>(value: T, bytes: &mut [u8]) {
    // SAFETY: the slice has the value's bytes, and the value has no padding.
    unsafe { bytes[..size_of::<T>()].as_mut_ptr().cast::<T>().write_unaligned(value) };
}

/// A group of pixels with three colour bytes and a top byte each.
pub trait Quads<V: Lanes>: Copy {
    const PIXELS: usize;

    /// From pixels of 4 or 3 bytes, or from 1 byte of coverage for all three colours. Missing top bytes are 0.
    fn load(token: V::Token, bytes: &[u8], pixel_bytes: usize) -> Self;
    /// As pixels of 4 or 3 bytes.
    fn store(self, bytes: &mut [u8], pixel_bytes: usize);

    fn token(self) -> V::Token;
    fn splat(self, pixel: u32) -> Self;
    /// Applies a function that treats all bytes alike.
    fn zip(self, other: Self, bytewise: impl Fn(V, V) -> V) -> Self;
    fn swap_red_blue(self) -> Self;
    /// Each pixel's top byte in its three colour bytes. The top bytes are 0.
    fn coverage(self) -> Self;
    /// The nearest value to `opacity / 255` of a `coverage`.
    fn scaled(self, opacity: u8) -> Self;
    /// The colour bytes of `self` under top bytes from a `coverage`.
    fn with_alpha(self, coverage: Self) -> Self;
    /// The nearest value to `(255 - the top byte of source) / 255` of each of the four bytes.
    fn left_uncovered_by(self, source: Self) -> Self;
    /// The exact `lerp` of the colour bytes by a `coverage`. The top bytes are those of `d`.
    fn lerp_colours(self, d: Self, coverage: Self) -> Self;
    /// The same, by a coverage that is [`scaled`](Self::scaled) first.
    #[inline(always)]
    fn lerp_scaled(self, d: Self, coverage: Self, opacity: u8) -> Self {
        self.lerp_colours(d, coverage.scaled(opacity))
    }
    /// The exact `lerp` of all four bytes by a `coverage`.
    fn lerp_channels(self, d: Self, coverage: Self) -> Self;
    /// `then` where the colour bytes of `self` are `colour`, and `otherwise` elsewhere.
    fn select_colour(self, colour: u32, then: Self, otherwise: Self) -> Self;
}
