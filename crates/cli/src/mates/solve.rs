//! `tactica mate`.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::thread;
use std::time::Duration;

use anyhow::ensure;
use tactica_mate::{Crew, MAX_PLIES, Options};

use super::answer::{Answer, Question, Searches};
use super::check::{self, Check};
use super::position::GameName;
use super::{exit_code, files};
use crate::source::{self, SourceArgs};

/// A position may take a million times as long as the next, so a job runs far ahead of a slow one.
const LOOK_AHEAD: usize = 1024;

#[derive(Debug, clap::Args)]
#[command(group(clap::ArgGroup::new("input").required(true).args(["fen", "file", "check"])))]
pub(crate) struct Solve {
    /// The position; the side to move is the attacker
    fen: Option<String>,
    /// A FEN or EPD a line; `-` is standard input
    #[arg(long)]
    file: Option<PathBuf>,
    /// Verify the answers that `--proof --json` printed, by the rules alone; `-` is standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["any", "proof"])]
    check: Option<PathBuf>,
    /// Settle for any mate, and shorten it while the budget lasts; this reaches far longer ones
    #[arg(long)]
    any: bool,
    /// Add the move to play in every position that a defence can reach
    #[arg(long)]
    proof: bool,
    #[command(flatten)]
    source: SourceArgs,
    /// The game [default: told from the number of ranks]
    #[arg(long)]
    game: Option<GameName>,
    /// Every move of the attacker must give check
    #[arg(long)]
    checks_only: bool,
    /// The longest mate to look for; 3 is attacker, defender, attacker
    #[arg(long, value_name = "N", default_value_t = MAX_PLIES, value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_PLIES)))]
    max_plies: u32,
    /// The time for each position
    #[arg(long, value_name = "S", default_value = "10", value_parser = seconds)]
    seconds: Duration,
    /// The nodes for each position [default: no limit]
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// The most memory for each position's search, in MiB
    #[arg(long, value_name = "MIB", default_value_t = 128, value_parser = clap::value_parser!(u16).range(1..=32_768))]
    memory: u16,
    /// How many threads to use; without --nodes, spare ones help with a hard position [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// Print a line of JSON for each position
    #[arg(long)]
    json: bool,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text
        .parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero())
        .ok_or("give a number of seconds above 0, such as 0.3")
}

impl Solve {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        if let Some(path) = &self.check {
            let check = Check {
                game: self.game,
                checks_only: self.checks_only,
                json: self.json,
            };
            let lines = self.source.lines(path, check::MAX_ROW_BYTES)?;
            return check.file(&source::name(path), lines).map(exit_code);
        }
        let (all_read, any_unknown) = match &self.file {
            Some(path) => self.solve_file(path)?,
            None => {
                let crew = Crew::new(self.jobs(), 1);
                let fen = self.fen.as_deref().unwrap_or_default();
                let answer = Searches::default().answer(fen, self.question(&crew, 1))?;
                self.print(&answer)?;
                (true, answer.is_unknown())
            }
        };
        if any_unknown && !self.any {
            files::warn(
                "note: --any may succeed: it settles for a mate that is not proved the shortest",
            );
        }
        Ok(exit_code(all_read))
    }

    /// Returns whether every row was read, and whether some answer is unknown.
    fn solve_file(&self, path: &Path) -> anyhow::Result<(bool, bool)> {
        let text = self.source.text(path)?;
        let rows = (1..)
            .zip(text.lines().map(str::trim))
            .filter(|(_, row)| !row.is_empty() && !row.starts_with('#'));
        let count = rows.clone().count();
        ensure!(count > 0, "{} holds no position", path.display());

        let (mut all_read, mut any_unknown) = (true, false);
        let crew = Crew::new(self.jobs(), count);
        let question = self.question(&crew, count);
        let jobs = (0..self.jobs()).map(|_| Searches::default());
        let solve = |searches: &mut Searches, (number, row)| {
            let answer = searches.answer(row, question);
            if crew.release() {
                // Its memory goes to the helper that takes its place.
                *searches = Searches::default();
            }
            (number, answer)
        };
        let deliver = |(number, answer): (_, anyhow::Result<Answer>)| match answer {
            Ok(answer) => {
                any_unknown |= answer.is_unknown();
                self.print(&answer.on_row(number))
            }
            Err(error) => {
                all_read = false;
                files::warn(format_args!(
                    "{}:{number}: left out: {error:#}",
                    path.display()
                ));
                Ok(())
            }
        };
        // Answers that wait for their turn hold their proofs.
        let look_ahead = if self.proof { 16 } else { LOOK_AHEAD };
        tactica_engine::in_order(jobs, look_ahead, rows.map(Ok), solve, deliver)?;
        Ok((all_read, any_unknown))
    }

    fn jobs(&self) -> usize {
        let cores = || thread::available_parallelism().map_or(1, NonZeroUsize::get);
        self.jobs.map_or_else(cores, usize::from)
    }

    fn question<'a>(&self, crew: &'a Crew, positions: usize) -> Question<'a> {
        let crew = Some(crew).filter(|_| self.nodes.is_none());
        let mut memory = usize::from(self.memory).saturating_mul(1 << 20);
        if crew.is_some() && positions < self.jobs() {
            memory = memory / self.jobs() * positions;
        }
        Question {
            game: self.game,
            options: Options::default()
                .checks_only(self.checks_only)
                .time(self.seconds)
                .nodes(self.nodes.unwrap_or(u64::MAX))
                .memory(memory),
            max_plies: self.max_plies,
            any: self.any,
            proof: self.proof,
            crew,
        }
    }

    fn print(&self, answer: &Answer) -> io::Result<()> {
        if self.json {
            writeln!(io::stdout(), "{}", serde_json::to_string(answer)?)
        } else {
            writeln!(io::stdout(), "{answer}")
        }
    }
}
