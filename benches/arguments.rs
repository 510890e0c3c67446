//! What criterion was asked for. It parses its own arguments, but does not tell what it found.

/// criterion's options that take a value, which is then no filter.
const VALUED_OPTIONS: &str = "-c -s -b --color --colour --save-baseline --baseline --baseline-lenient --format \
    --profile-time --load-baseline --sample-size --warm-up-time --measurement-time --nresamples \
    --noise-threshold --confidence-level --significance-level --plotting-backend --output-format";

pub struct Arguments(Vec<String>);

impl Arguments {
    pub fn of_this_process() -> Self {
        Self(std::env::args().collect())
    }

    pub fn filter(&self) -> Option<&str> {
        let is_filter = |pair: &&[String]| {
            !pair[1].starts_with('-') && !VALUED_OPTIONS.split_whitespace().any(|option| option == pair[0])
        };
        self.0.windows(2).find(is_filter).map(|pair| &*pair[1])
    }

    /// As `--option`, or as `--option=value`.
    fn has(&self, option: &str) -> bool {
        self.0.iter().any(|argument| argument.split('=').next() == Some(option))
    }

    /// Whether criterion takes new times that are worth keeping.
    pub fn asks_for_results(&self) -> bool {
        self.has("--bench")
            && !["--list", "--test", "--load-baseline", "--profile-time"]
                .iter()
                .any(|option| self.has(option))
    }

    /// Whether it is `cargo bench` with nothing after it.
    pub fn is_plain(&self) -> bool {
        self.0[1..] == ["--bench"]
    }
}
