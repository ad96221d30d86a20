//! Measures Tactica's service beside the textbook design. Run it through `cargo xtask bench`.
//!
//! It reads memory and CPU time from `/proc`, so it runs on Linux only.

mod calibration;
mod choosing;
mod clients;
mod data;
mod filtering;
mod insights;
mod loading;
mod long_past;
mod postgres;
mod process;
mod report;
mod runs;
mod serving;
mod textbook;

use std::path::PathBuf;

use anyhow::Result;
use clap::Parser;

use data::Data;

#[derive(Parser)]
enum Command {
    /// Prints each figure beside its target
    Run {
        /// A Lichess dump of at least a million Puzzles
        dump: PathBuf,
        /// The parts to run; all by default
        #[arg(long, value_delimiter = ',')]
        only: Vec<Part>,
        /// Keep the files and databases here, for another run; they take 4 GB
        #[arg(long, value_name = "FOLDER")]
        work: Option<PathBuf>,
        /// A Python that has python-chess
        #[arg(long, default_value = "python3")]
        python: PathBuf,
        /// The `tactica` of an earlier release, to compare with on PostgreSQL
        #[arg(long, value_name = "BINARY")]
        baseline: Option<PathBuf>,
        /// How many Attempts to calibrate on, and to store in the large database
        #[arg(long, default_value_t = 10_000_000, value_parser = clap::value_parser!(u32).range(10_000..))]
        attempts: u32,
    },
    /// Serves one design until standard input closes
    #[command(hide = true)]
    Serve {
        design: textbook::Design,
        database: String,
    },
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Part {
    Load,
    Choose,
    Scale,
    Filter,
    Insights,
    Throughput,
    Json,
    Postgres,
    Large,
    LongPast,
    Runs,
    Calibration,
}

fn main() -> Result<()> {
    let (dump, only, work, python, baseline, attempts) = match Command::parse() {
        Command::Serve { design, database } => return textbook::serve(design, &database),
        Command::Run {
            dump,
            only,
            work,
            python,
            baseline,
            attempts,
        } => (dump, only, work, python, baseline, attempts),
    };
    // Beside the build rather than in /tmp, which is often in memory and would make fsync free.
    let temporary = tempfile::tempdir_in(process::folder()?)?;
    let wanted = |part| only.is_empty() || only.contains(&part);

    report::header()?;
    if wanted(Part::LongPast) {
        long_past::on_both(temporary.path())?;
    }
    if wanted(Part::Runs) {
        runs::on_both(temporary.path())?;
    }
    if wanted(Part::Calibration) {
        calibration::all(&dump, temporary.path(), attempts as usize)?;
    }
    // Those make their own data.
    if !only.is_empty()
        && only
            .iter()
            .all(|part| [Part::LongPast, Part::Runs, Part::Calibration].contains(part))
    {
        return Ok(());
    }
    let data = Data::read(dump, work.unwrap_or_else(|| temporary.path().to_owned()))?;
    if wanted(Part::Load) {
        loading::speed(&data, &python)?;
        loading::memory(&data)?;
    }
    if wanted(Part::Choose) {
        choosing::on_sqlite(&data)?;
    }
    if wanted(Part::Scale) {
        serving::scale(&data)?;
    }
    if wanted(Part::Filter) {
        filtering::counting(&data)?;
        filtering::choosing(&data)?;
    }
    if wanted(Part::Insights) {
        insights::cost(&data)?;
        insights::accuracy(&data)?;
    }
    if wanted(Part::Throughput) {
        serving::throughput(&data)?;
    }
    if wanted(Part::Json) {
        serving::json(&data)?;
    }
    if wanted(Part::Postgres) {
        postgres::all(&data, baseline.as_deref())?;
    }
    if wanted(Part::Large) {
        postgres::large::against_small(&data, attempts as usize)?;
    }
    Ok(())
}
