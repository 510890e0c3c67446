//! Vectors on 32-bit ARM.
