//! Tells code that has changed from code that has only moved.

use serde::{Deserialize, Serialize};

/// What a call did, with every address left out.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct CallDigest {
    /// A digest of the instructions, in the order in which they ran.
    pub instructions: u64,
    /// How many cache lines and pages they touched. The same instructions may read a larger table.
    pub lines: usize,
    pub pages: usize,
    /// How many accesses crossed from one cache line into the next.
    pub splits: usize,
    /// Whether it followed the call to its end.
    pub is_whole: bool,
}

impl CallDigest {
    /// Where data lies decides whether it crosses into one more line or page, so those may differ a little.
    pub fn is_like(self, old: Self) -> bool {
        let has_not_grown = |new: usize, old: usize| new <= old + old / 16 + 8;
        self.instructions == old.instructions
            && has_not_grown(self.lines, old.lines)
            && has_not_grown(self.pages, old.pages)
            && has_not_grown(self.splits, old.splits)
    }
}
