//! The command that loads Puzzles.

mod download;
mod progress;

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Context, anyhow, ensure};
use tactica_dump::{LoadError, Loader, ReadError, ReadErrorKind, Reader, Summary};
use tactica_input::Unpacked;
use ureq::http::Uri;

use self::download::{Download, Meter};
use self::progress::Progress;
use crate::fetch;
use crate::service::DatabaseArgs;
use crate::source::{SourceArgs, is_standard_input};

const LICHESS: &str = "https://database.lichess.org/lichess_db_puzzle.csv.zst";

#[derive(Debug, clap::Subcommand)]
pub(crate) enum Command {
    /// Add or update Puzzles from files or addresses in the Lichess layout
    Load(Load),
}

impl Command {
    pub(crate) fn run(self) -> anyhow::Result<ExitCode> {
        let Self::Load(load) = self;
        load.run()
    }
}

#[derive(Debug, clap::Args)]
pub(crate) struct Load {
    /// CSV: plain, gzip or zstd; `-` is standard input [default: the built-in sample]
    #[arg(value_name = "FILE|URL")]
    files: Vec<PathBuf>,
    /// Download all of Lichess's Puzzles (CC0), before any other file
    #[arg(long, long_help = format!("Download all of Lichess's Puzzles (CC0) from {LICHESS}, before any other file"))]
    lichess: bool,
    #[command(flatten)]
    source: SourceArgs,
    #[command(flatten)]
    database: DatabaseArgs,
    /// Store nothing if any row is rejected
    #[arg(long)]
    strict: bool,
    /// Print the counts as JSON
    #[arg(long)]
    json: bool,
}

impl Load {
    fn run(mut self) -> anyhow::Result<ExitCode> {
        if self.lichess {
            self.files.insert(0, LICHESS.into());
        }
        // A mistyped last name should not wait for the first file to load.
        let is_local = |file: &&PathBuf| !is_standard_input(file) && address(file).is_none();
        for file in self.files.iter().filter(is_local) {
            let name = file.display();
            let found = fs::metadata(file).with_context(|| format!("cannot read {name}"))?;
            ensure!(!found.is_dir(), "{name} is a folder: name the files in it");
        }
        let database = self.database.open()?;
        let summary = if self.files.is_empty() {
            tactica_dump::load_built_in(&database)?
        } else {
            let meter = Arc::default();
            let mut progress = Progress::new(Arc::clone(&meter));
            let files = self.files.iter().map(|file| self.open(file, &meter));
            let loader = Loader::default().strict(self.strict);
            let loaded = loader.load(&database, files, |event| progress.show(event));
            let advice = "any Puzzle stored before that stays, and a rerun completes the load";
            loaded.map_err(|error| match error {
                LoadError::Read(error) if self.files.len() == 1 && is_no_puzzle_file(&error) => {
                    error.into()
                }
                error => anyhow!("{:#}\n{advice}", anyhow!(error)),
            })?
        };

        self.print(summary)?;
        let refused = self.strict && summary.rejected > 0;
        ensure!(
            !refused,
            "nothing was stored: --strict allows no rejected row"
        );
        ensure!(
            summary.loaded() > 0,
            "nothing was stored: found no good row"
        );
        Ok(ExitCode::SUCCESS)
    }

    fn open(&self, file: &Path, meter: &Arc<Meter>) -> Result<Reader, ReadError> {
        meter.start(None);
        let Some(url) = address(file) else {
            return self.source.puzzles(file);
        };
        let bytes = Download::start(&url, Arc::clone(meter)).and_then(Unpacked::new);
        self.source.puzzles_in(download::name(&url).as_ref(), bytes)
    }

    fn print(&self, summary: Summary) -> io::Result<()> {
        let Summary {
            added,
            updated,
            unchanged,
            rejected,
            ..
        } = summary;
        let mut out = io::stdout().lock();
        if self.json {
            return writeln!(
                out,
                r#"{{"added":{added},"updated":{updated},"unchanged":{unchanged},"rejected":{rejected}}}"#
            );
        }
        let remark = if added + updated == 0 {
            "; nothing changed"
        } else {
            ""
        };
        writeln!(
            out,
            "{added} added, {updated} updated, {unchanged} unchanged, {rejected} rejected{remark}"
        )
    }
}

fn address(file: &Path) -> Option<Uri> {
    fetch::address(file.to_str()?)
}

fn is_no_puzzle_file(error: &ReadError) -> bool {
    use ReadErrorKind::{NoLayout, OtherFormat};
    matches!(error.cause, NoLayout | OtherFormat(_))
}
