//! What a kernel states: its forms, how its pixels reach registers, and the adapters that add what many share.

pub mod alpha;
pub mod forms;
pub mod key;
pub mod mix;
pub mod plane;
pub mod rectangle;
pub mod shape;
pub mod spare;
pub mod word;
