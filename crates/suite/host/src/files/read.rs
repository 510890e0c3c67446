use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use blit_judge::{Run, named_runs};
use blit_measure::records::{CountFile, Measurement, Part, ResultFile, SCHEMA};
use blit_measure::trace::Trace;
use rayon::prelude::*;
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};

use super::Kind;

/// A file's version and kind. The rest is skipped without being held.
#[derive(Default, Deserialize)]
struct Header {
    schema: Option<u64>,
    measurements: Option<IgnoredAny>,
    entries: Option<IgnoredAny>,
    counts: Option<IgnoredAny>,
}

struct Json {
    text: String,
    schema: Option<u64>,
    kind: Option<Kind>,
}

/// Text as editors and shells save it: UTF-8, or UTF-16 after a byte-order mark.
pub fn decode_text(bytes: &[u8]) -> String {
    let utf16 = |rest: &[u8], unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&rest.as_chunks().0.iter().copied().map(unit).collect::<Vec<u16>>())
    };
    match bytes {
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [0xEF, 0xBB, 0xBF, rest @ ..] | rest => String::from_utf8_lossy(rest).into_owned(),
    }
}

impl Json {
    fn read(path: &Path) -> Result<Self> {
        let text = decode_text(&std::fs::read(path)?);
        ensure!(!text.trim().is_empty(), "the file is empty");
        let text = without_log_lines(&text)?.to_owned();
        let header: Header = match serde_json::from_str(&text) {
            Err(error) if error.is_eof() => bail!("the file is truncated: {error}"),
            Err(error) if error.is_data() => Header::default(),
            parsed => parsed.context("the file is not JSON")?,
        };
        let has = [header.measurements, header.entries, header.counts].map(|key| key.is_some());
        let kind = Kind::JSON
            .into_iter()
            .zip(has)
            .find(|&(_, has)| has && header.schema.is_some())
            .map(|(kind, _)| kind);
        Ok(Self { text, schema: header.schema, kind })
    }

    fn parse<T: DeserializeOwned>(&self, kind: Kind) -> Result<T> {
        let name = kind.name();
        match self.schema {
            Some(SCHEMA) if self.kind == Some(kind) => {}
            Some(newer) if newer > SCHEMA => {
                bail!("its schema {newer} is newer than {SCHEMA}: upgrade blitbench")
            }
            _ => bail!("it is not a Blitbench {name}, which has \"schema\": {SCHEMA} and \"{}\"", kind.key()),
        }
        serde_json::from_str(&self.text).with_context(|| format!("it is not a valid {name}"))
    }
}

/// A debug probe prints its own lines before and after the count file that the firmware prints.
fn without_log_lines(text: &str) -> Result<&str> {
    const START: &str = "{\"schema\":";
    let Some(start) = text.find(START).filter(|_| text.contains("\"counts\"")) else { return Ok(text) };
    let mut values = serde_json::Deserializer::from_str(&text[start..]).into_iter::<Header>();
    let Some(Ok(Header { counts: Some(_), .. })) = values.next() else { return Ok(&text[start..]) };
    let (counts, rest) = text[start..].split_at(values.byte_offset());
    ensure!(!rest.contains(START), "it holds more than one count file");
    Ok(counts)
}

/// Which of Blitbench's own files this is, if any.
pub(super) fn kind_of(path: &Path) -> Option<Kind> {
    // None of them is this large, and a frame of pixels may be.
    path.metadata().ok().filter(|facts| facts.len() < 64 << 20)?;
    let is_trace = Trace::has_signature(&std::fs::read(path).ok()?);
    if is_trace { Some(Kind::Trace) } else { Json::read(path).ok()?.kind }
}

fn cannot_read(path: &Path) -> String {
    format!("cannot read {}", path.display())
}

pub fn read_json<T: DeserializeOwned>(path: &Path, kind: Kind) -> Result<T> {
    Json::read(path).and_then(|json| json.parse(kind)).with_context(|| cannot_read(path))
}

pub fn read_results(path: &Path) -> Result<ResultFile> {
    checked_results(read_json(path, Kind::Results)?).with_context(|| cannot_read(path))
}

const UNSOUND_PARTS: &str = "parts that are missing, repeated or out of range";

/// Only a trace has parts.
fn are_sound(parts: &[Part], is_trace: bool) -> bool {
    let kinds: HashSet<&str> = parts.iter().map(|part| &*part.kind).collect();
    let is_in_range = |part: &Part| (1e-3..1e15).contains(&part.best_cost()) && part.calls < 1 << 32;
    parts.is_empty() != is_trace
        && kinds.len() == parts.len()
        && parts.len() < 1 << 10
        && parts.iter().all(is_in_range)
}

fn checked_results(results: ResultFile) -> Result<ResultFile> {
    ensure!(!results.measurements.is_empty(), "it has no measurements");
    let mut seen = HashSet::with_capacity(results.measurements.len());
    for Measurement {
        work, backend, median_ns, plain_ns, floor_ns, mad_ns, drift, compute_ns, parts, ..
    } in &results.measurements
    {
        let fault = |what: String| format!("{} on {backend} has {what}", work.label());
        for (name, time) in [
            ("median_ns", *median_ns),
            ("plain_ns", plain_ns.unwrap_or(1.0)),
            ("floor_ns", *floor_ns),
            ("compute_ns", compute_ns.unwrap_or(1.0)),
        ] {
            ensure!(
                (1e-3..1e15).contains(&time),
                fault(format!("{name} {time:?}, which is not a positive time in range"))
            );
        }
        ensure!(*mad_ns >= 0.0, fault(format!("the negative mad_ns {mad_ns}")));
        ensure!(*drift >= 0.0, fault(format!("the negative drift {drift}")));
        ensure!(are_sound(parts, work.is_trace()), fault(UNSOUND_PARTS.into()));
        ensure!(work.pixels() > 0.0, fault("no pixels".into()));
        ensure!(seen.insert((work, backend)), fault("a duplicate measurement".into()));
    }
    Ok(results)
}

fn checked_counts(file: CountFile) -> Result<CountFile> {
    ensure!(!file.counts.is_empty(), "it has no counts");
    ensure!(file.chip.as_ref().is_none_or(|chip| chip.mhz > 0.0), "its chip has no positive clock");
    let is_modelled = file.is_modelled();
    let mut seen = HashSet::new();
    for count in &file.counts {
        let case = format!("{} on {}", count.label(), count.backend);
        ensure!(count.pixels() > 0.0 && count.per_blit > 0.0, "{case} has no pixels, or no positive count");
        let is_sound = count.modelled_cycles.map_or(!is_modelled, |cycles| cycles > 0.0)
            && count.error.is_none_or(|error| error >= 0.0);
        ensure!(is_sound, "{case} has no positive modelled_cycles, or a negative error");
        ensure!(are_sound(&count.parts, count.is_trace()), "{case} has {UNSOUND_PARTS}");
        ensure!(seen.insert(case.clone()), "{case} has a duplicate count");
    }
    Ok(file)
}

/// What some files hold, each kind in the order given.
#[derive(Default)]
pub struct Recorded {
    pub runs: Vec<Run>,
    pub counts: Vec<CountFile>,
    /// Every file that was read.
    pub paths: Vec<PathBuf>,
}

enum Record {
    Times(Box<ResultFile>),
    Counts(Box<CountFile>),
}

fn read_record(path: &Path) -> Result<Record> {
    let json = Json::read(path)?;
    if json.kind == Some(Kind::Counts) {
        Ok(Record::Counts(Box::new(checked_counts(json.parse(Kind::Counts)?)?)))
    } else {
        Ok(Record::Times(Box::new(checked_results(json.parse(Kind::Results)?)?)))
    }
}

/// Reads result files and count files, and the `.json` files in folders.
pub fn read_recorded(paths: &[PathBuf]) -> Result<Recorded> {
    let mut files = Vec::new();
    for path in paths {
        files.extend(if path.is_dir() { files_in(path, "json")? } else { vec![path.clone()] });
    }
    let records: Vec<Result<Record>> =
        files.par_iter().map(|path| read_record(path).with_context(|| cannot_read(path))).collect();
    let (mut times, mut counts) = (Vec::new(), Vec::new());
    for (path, record) in files.iter().zip(records) {
        match record? {
            Record::Times(results) => times.push((path.clone(), *results)),
            Record::Counts(file) => counts.push(*file),
        }
    }
    Ok(Recorded { runs: named_runs(times), counts, paths: files })
}

pub(crate) fn files_in(folder: &Path, wanted: &str) -> Result<Vec<PathBuf>> {
    let listing = folder.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut files: Vec<PathBuf> = listing.with_context(|| cannot_read(folder))?;
    files.retain(|path| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted)));
    files.sort();
    ensure!(!files.is_empty(), "the folder {} has no .{wanted} files", folder.display());
    Ok(files)
}
