//! That the harness gives the right figures, and times the right work.

mod accuracy;
mod catalogue;
#[path = "../../../host/tests/host/support.rs"]
mod support;
mod timing;
mod traces;

use support::{job, meddled};
