//! The byte shuffles of AVX-512 VBMI. An op asks for them once a blit, so that no other loop needs a second copy.

#[cfg(x86_vectors)]
use core::mem::transmute_copy as cast;

#[cfg(x86_vectors)]
use super::x86::{cpu, pinned};
use crate::vector::Lanes;

/// Each method gives `None` unless the CPU has the instruction and `V` is a 512-bit vector.
#[derive(Clone, Copy)]
pub struct Vbmi {
    #[cfg(x86_vectors)]
    is_present: bool,
}

#[allow(unused_variables, reason = "other CPUs have no use for them")]
impl Vbmi {
    #[inline(always)]
    pub fn detect() -> Self {
        Self {
            #[cfg(x86_vectors)]
            is_present: cpu::is_known_to_have(cpu::Level::Vbmi),
        }
    }

    /// Fills each byte from its 64-bit lane of `bits`, starting at the bit that the same byte of `starts` names.
    #[inline(always)]
    pub fn bytes_at<V: Lanes>(self, bits: V, starts: V) -> Option<V> {
        #[cfg(x86_vectors)]
        if const { V::BYTES == 64 } && self.is_present {
            // SAFETY: the CPU has the instruction, and `V` is its vector.
            return Some(unsafe { cast(&pinned::bytes_at_512(cast(&starts), cast(&bits))) });
        }
        None
    }

    /// Replaces each byte by its entry of 128.
    #[inline(always)]
    pub fn look_up<V: Lanes>(self, indices: V, [lower, upper]: [V; 2]) -> Option<V> {
        #[cfg(x86_vectors)]
        if const { V::BYTES == 64 } && self.is_present {
            // SAFETY: the CPU has the instruction, and `V` is its vector.
            return Some(unsafe { cast(&pinned::look_up_512(cast(&indices), cast(&lower), cast(&upper))) });
        }
        None
    }
}
