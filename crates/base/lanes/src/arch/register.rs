//! What every instruction set's file is written with.

use bytemuck::{Pod, cast};

use crate::sealed::Sealed;

/// A vector's bits, with the proof that the CPU has its instructions.
#[derive(Clone, Copy)]
pub struct Register<Token, Bits>(pub(super) Token, pub(super) Bits);

impl<Token, Bits> Sealed for Register<Token, Bits> {}

impl<Token, Bits: Pod> Register<Token, Bits> {
    #[inline(always)]
    pub(super) fn view<T: Pod>(self) -> T {
        cast(self.1)
    }

    #[inline(always)]
    pub(super) fn with<T: Pod>(self, lanes: T) -> Self {
        Self(self.0, cast(lanes))
    }
}

// A macro, because an intrinsic cannot be a generic argument. A row is a method: its vectors, any other
// arguments after a semicolon, the lanes as which it sees the vectors, and its result. It transmutes because calls
// of `view` and `with` in every instruction would make the catalogue's build a third longer.
macro_rules! instructions {
    ($(
        $(#[$condition:meta])? $method:ident($first:tt $(, $vector:ident)* $(; $($plain:ident: $kind:ty),*)?) $(as $lanes:ty)? = $result:expr;
    )*) => {$(
        $(#[$condition])?
        #[inline(always)]
        #[allow(clippy::missing_transmute_annotations, clippy::useless_transmute, reason = "the row decides the types")]
        fn $method(self $(, $vector: Self)* $($(, $plain: $kind)*)?) -> Self {
            use core::mem::transmute;
            // SAFETY: the token proves that the CPU has the instructions, and they touch no memory. Any bits are a vector.
            unsafe {
                let [$first $(, $vector)*] $(: [$lanes; _])? = [transmute(self.1) $(, transmute($vector.1))*];
                Self(self.0, transmute($result))
            }
        }
    )*};
}

pub(super) use instructions;
