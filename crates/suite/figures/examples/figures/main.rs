//! Fills each part of the README and the manual that lies between `<!-- figures: NAME -->` and `<!-- end -->`, and draws
//! their pictures. `scripts/figures` runs it in the repository's root.

mod accuracy;
mod counted;
mod markdown;
mod timed;

use std::cmp::Reverse;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use blit_judge::{Errors, Panel, Run, named_runs};
use blit_measure::records::CountFile;
use serde::de::DeserializeOwned;
use timed::Timed;

const START: &str = "<!-- figures: ";
const END: &str = "<!-- end -->";

fn files_in(folder: &str, extension: &str) -> Result<Vec<PathBuf>> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|own| own == extension));
    paths.sort();
    Ok(paths)
}

fn read<T: DeserializeOwned>(path: &Path) -> Result<T> {
    serde_json::from_slice(&fs::read(path)?).with_context(|| format!("cannot read {}", path.display()))
}

fn filled(text: &str, block: impl Fn(&str) -> Result<String>) -> Result<String> {
    let mut parts = text.split(START);
    let mut new = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let (name, rest) = part.split_once(" -->").context("a marker is not closed")?;
        let (_, after) = rest.split_once(END).with_context(|| format!("{name} has no end"))?;
        new += &format!(
            "{START}{name} -->\n{}\n{END}{after}",
            block(name).with_context(|| name.to_owned())?.trim_end()
        );
    }
    Ok(new)
}

fn main() -> Result<()> {
    let only_checks = match &std::env::args().skip(1).collect::<Vec<_>>()[..] {
        [] => false,
        [option] if option == "--check" => true,
        _ => bail!("the only option is --check"),
    };
    let files = files_in("results/cpus", "json")?.into_iter().map(|path| Ok((path.clone(), read(&path)?)));
    let runs = named_runs(files.collect::<Result<_>>()?);
    let counts: Vec<CountFile> =
        files_in("results/counts", "json")?.iter().map(|path| read(path)).collect::<Result<_>>()?;
    let has_leads = |run: &&Run| blit_report::headline_run(std::slice::from_ref(run)).is_some();
    let mut current: Vec<&Run> = runs.iter().filter(has_leads).collect();
    // The tables are of the run that timed the most, which is that with the most backends.
    current.sort_by_key(|run| Reverse(run.results.measurements.len()));
    let (&run, others) = current.split_first().context("no run has today's kernels and the peers")?;
    let others: Vec<Timed<'_>> = others.iter().map(|run| Timed::new(run)).collect();
    let (timed, errors) = (Timed::new(run), Errors::default());
    let block = |name: &str| match name {
        "classics" => timed.classics(&errors),
        "leads" => {
            let on_others: String = others.iter().map(Timed::leads_in_short).collect::<Result<_>>()?;
            Ok(format!("{}\n{on_others}{}", timed.leads()?, counted::leads(&counts)?))
        }
        "machine" => Ok(timed.machine()),
        "frames" => Ok(timed.frames()),
        "floor" => Ok(timed.over_the_floor()),
        "peers" => timed.against_peers(),
        "losses" => Ok(timed.losses()),
        "cpus" => Ok(markdown::of(&blit_report::overview(&runs, &[], Panel::default(), &errors).tables[0])),
        "errors" => accuracy::errors(&read(Path::new("results/accuracy.json"))?),
        "frames on cores" => counted::frames(&counts),
        "cycles" => Ok(counted::per_pixel(&counts)),
        _ => bail!("there are no such figures"),
    };

    let mut outputs = vec![
        ("docs/images/headline.svg".into(), blit_page::headline_chart(run)?),
        (
            "docs/images/classics.svg".into(),
            blit_page::gallery::side_by_side(&timed::CLASSICS.map(|classic| classic.0))?,
        ),
    ];
    for path in files_in("docs", "md")?.into_iter().chain(["README.md".into()]) {
        let new = filled(&fs::read_to_string(&path)?, block).with_context(|| path.display().to_string())?;
        outputs.push((path, new));
    }
    outputs.retain(|(path, new): &(PathBuf, String)| fs::read_to_string(path).ok().as_ref() != Some(new));
    for (path, new) in &outputs {
        ensure!(!only_checks, "{} is stale. Run scripts/figures.", path.display());
        blit_output::Target::new(path)?.replace(&mut new.as_bytes())?;
    }
    Ok(())
}
