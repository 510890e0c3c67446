use crate::hints::keep_rolled;

/// A blit in place, as a microcontroller's loops take it. Assembly reads its six words in this order.
///
/// Invariant: it has `count` rows of `width` pixels, neither of which is 0, and they are valid for the op that gets it.
#[repr(C)]
pub struct Rectangle {
    pub(crate) src: *const u8,
    pub(crate) out: *mut u8,
    pub(crate) width: usize,
    pub(crate) count: usize,
    pub(crate) src_pitch: isize,
    pub(crate) out_pitch: isize,
}

impl Rectangle {
    /// Calls `visit` with the start of each row of the source and of the output.
    #[inline(always)]
    pub(crate) fn each_row(&self, mut visit: impl FnMut(*const u8, *mut u8)) {
        let (mut src, mut out, mut left) = (self.src, self.out, self.count);
        loop {
            visit(src, out);
            left -= 1;
            if left == 0 {
                return;
            }
            (src, out) = (src.wrapping_offset(self.src_pitch), out.wrapping_offset(self.out_pitch));
            keep_rolled();
        }
    }

    /// Whether every row of the source and of the output starts at a multiple of these powers of two.
    #[inline(always)]
    pub(crate) fn is_aligned(&self, src: usize, out: usize) -> bool {
        (self.src.addr() | self.src_pitch as usize) & (src - 1) == 0
            && (self.out.addr() | self.out_pitch as usize) & (out - 1) == 0
    }
}
