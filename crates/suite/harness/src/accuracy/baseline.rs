//! The accuracy baseline file, and what differs from it.

use std::path::Path;

use anyhow::Result;
use serde_json::{Map, Value, json};

use super::{Accuracy, Entry};
use crate::files;
use crate::table::unique;

impl Entry {
    fn values(&self) -> Map<String, Value> {
        let mut values = json!(self.figures).as_object().cloned().unwrap_or_default();
        values.insert("digest".into(), json!(self.digest));
        values
    }
}

#[doc(hidden)]
impl Accuracy {
    pub fn read(path: &Path) -> Result<Self> {
        files::read_json(path, "accuracy baseline", "entries")
    }

    /// Peers and custom backends stay out, so that the file is the same everywhere.
    pub fn write(&self, path: &Path) -> Result<()> {
        files::write_json(path, &Self { entries: self.of_library().cloned().collect(), ..self.clone() })
    }

    fn of_library(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(|entry| entry.backend.is_empty())
    }

    pub fn covers(&self, other: &Self) -> bool {
        other.of_library().all(|old| self.has(&old.id()))
    }

    fn has(&self, id: &str) -> bool {
        self.of_library().any(|entry| entry.id() == id)
    }

    /// A line for each figure that is not the baseline's, and each entry that only one side has.
    pub fn differences_from(&self, baseline: &Self) -> Vec<String> {
        let mut lines = Vec::new();
        for new in self.of_library() {
            let id = new.id();
            let Some(old) = baseline.of_library().find(|old| old.id() == id) else {
                lines.push(format!("{id}: not in the baseline"));
                continue;
            };
            let (old, new) = (old.values(), new.values());
            for name in unique(old.keys().chain(new.keys())) {
                let [was, is] = [&old, &new].map(|values| values.get(name).unwrap_or(&Value::Null));
                if was != is {
                    lines.push(format!("{id}: {name} was {was}, is now {is}"));
                }
            }
        }
        let is_gone = |id: &String| !self.is_filtered && !self.has(id);
        lines.extend(
            baseline
                .of_library()
                .map(Entry::id)
                .filter(is_gone)
                .map(|id| format!("{id}: only in the baseline")),
        );
        lines
    }
}
