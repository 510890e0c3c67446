//! What criterion is asked to do. It does not tell, and the cases must be checked before it starts.

use anyhow::{Context, Result};
use regex::Regex;

/// criterion's options that take no value.
const SWITCHES: &[&str] = &[
    "--bench",
    "--test",
    "--list",
    "--exact",
    "--quick",
    "--quiet",
    "--verbose",
    "-v",
    "--noplot",
    "-n",
    "--discard-baseline",
    "--ignored",
    "--include-ignored",
    "--nocapture",
    "--show-output",
];
/// With these, criterion measures nothing.
const OTHER_WORK: &[&str] = &["--test", "--list", "--ignored", "--profile-time", "--load-baseline"];

pub struct Arguments {
    pub filter: Option<Regex>,
    pub is_timing: bool,
}

impl Arguments {
    pub fn read() -> Result<Self> {
        let words: Vec<String> = std::env::args().collect();
        let has = |option: &str| words.iter().any(|word| word.split('=').next() == Some(option));
        let takes_value = |word: &str| {
            let has_value = if word.starts_with("--") { word.contains('=') } else { word.len() > 2 };
            word.starts_with('-') && !has_value && !SWITCHES.contains(&word)
        };
        let filter =
            words.windows(2).find(|pair| !pair[1].starts_with('-') && !takes_value(&pair[0])).map(|pair| {
                let pattern =
                    if has("--exact") { format!("^{}$", regex::escape(&pair[1])) } else { pair[1].clone() };
                Regex::new(&pattern).with_context(|| format!("the filter '{pattern}' is malformed"))
            });
        Ok(Self {
            filter: filter.transpose()?,
            is_timing: has("--bench") && !OTHER_WORK.iter().copied().any(has),
        })
    }
}
