//! The library through its public API. The harness holds every kernel to the reference; these tests
//! pin literal results, the faults that other blitters shipped, and all that surrounds the kernels.

mod alpha_bitmap;
mod composition;
mod drawing;
mod errors;
mod firmware_sources;
mod geometry;
// Turning these features on for tests would also build them for `cargo bench`.
#[cfg(all(feature = "image", feature = "embedded-graphics"))]
mod integrations;
mod interface;
mod layers;
mod moves;
mod palettes;
mod paths;
mod pitfalls;
mod prepared;
mod soundness;
mod support;
mod transitions;
mod worked_examples;
