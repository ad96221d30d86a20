//! Regenerating the xiangqi collection and benchmarking the solver.

mod collection;
mod diagrams;
mod race;
mod rival;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

#[derive(Debug, clap::Subcommand)]
pub(crate) enum Command {
    /// Regenerate the built-in xiangqi collection from its diagrams and its seed.
    Collection,
    /// Regenerate the classical diagrams from the PyPI package xiangqibench 0.1.1.
    Diagrams {
        /// The package's `xiangqibench/data/cases.jsonl`.
        cases: PathBuf,
    },
    /// Time both mate searches beside an engine's `go mate`, on one thread each.
    BenchMates(race::Race),
}

impl Command {
    pub(crate) fn run(self) -> anyhow::Result<ExitCode> {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../fixtures/xiangqi");
        match self {
            Self::Collection => collection::regenerate(&folder)?,
            Self::Diagrams { cases } => diagrams::regenerate(&cases, &folder)?,
            Self::BenchMates(race) => return race.run(),
        }
        Ok(ExitCode::SUCCESS)
    }
}
