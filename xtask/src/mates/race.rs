//! Both searches beside an engine, problem by problem, in one run.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::{Command, ExitCode};
use std::time::{Duration, Instant};
use std::{env, fmt, fs};

use anyhow::{Context, ensure};
use tactica_mate::{Game, MAX_PLIES, Options, Outcome, Prover, Solver, Verdict};
use tactica_xiangqi::{Side, book};

use super::rival::{Finding, Rival};

#[derive(Debug, clap::Args)]
pub(crate) struct Race {
    /// EPD files of chess mates with `bm #N`, or xiangqi books, of which Red's wins are taken.
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// The time for each problem.
    #[arg(long, default_value_t = 300)]
    milliseconds: u64,
    /// The nodes for each problem in the second run of `--any`.
    #[arg(long, default_value_t = 1_000_000)]
    nodes: u64,
    /// Pass over the first N problems. The weights were fitted on the first, the third and so on.
    #[arg(long, value_name = "N", default_value_t = 0)]
    skip: usize,
    /// Take only every Nth problem.
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..))]
    every: u16,
    /// The engine, in place of `stockfish` or `fairy-stockfish`.
    #[arg(long)]
    engine: Option<PathBuf>,
}

/// A position, and the plies in which its source says that it is mate.
type Case<G> = (G, u32);

impl Race {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        if cfg!(debug_assertions) {
            let status = Command::new(env!("CARGO"))
                .args(["run", "--quiet", "--release", "--package", "xtask", "--"])
                .args(env::args_os().skip(1))
                .status()?;
            return Ok(ExitCode::from(u8::from(!status.success())));
        }
        let (mut chess, mut entries) = (Vec::new(), Vec::new());
        for file in &self.files {
            let bytes =
                fs::read(file).with_context(|| format!("cannot read {}", file.display()))?;
            if file.extension().is_some_and(|extension| extension == "epd") {
                chess.extend(
                    String::from_utf8_lossy(&bytes)
                        .lines()
                        .filter_map(chess_case),
                );
            } else {
                let book = book::read(&bytes).with_context(|| file.display().to_string())?;
                entries.extend(book.entries.into_iter().flatten());
            }
        }
        let by_checks: Vec<_> = entries.iter().filter_map(case_by_checks).collect();
        let quiet: Vec<_> = entries.iter().filter_map(quiet_case).collect();
        ensure!(
            chess.len() + by_checks.len() + quiet.len() > 0,
            "the files hold no mate to time"
        );
        let (any_move, checks) = (Options::default(), Options::default().checks_only(true));
        self.race("chess mates", &chess, any_move, None)?;
        self.race(
            "xiangqi mates by checks",
            &by_checks,
            checks,
            Some("xiangqi"),
        )?;
        self.race(
            "xiangqi wins that need a quiet move",
            &quiet,
            any_move,
            Some("xiangqi"),
        )?;
        Ok(ExitCode::SUCCESS)
    }

    /// The searches are told no length. The engine is, and needs only to announce a mate.
    fn race<G: Game + fmt::Display>(
        &self,
        title: &str,
        cases: &[Case<G>],
        options: Options,
        variant: Option<&str>,
    ) -> anyhow::Result<()> {
        let cases: Vec<_> = cases
            .iter()
            .skip(self.skip)
            .step_by(self.every.into())
            .collect();
        if cases.is_empty() {
            return Ok(());
        }
        let limit = Duration::from_millis(self.milliseconds);
        let program = variant.map_or("stockfish", |_| "fairy-stockfish");
        let mut rival = Rival::start(self.engine.as_deref().unwrap_or(program.as_ref()), variant)?;
        let mut solver = Solver::new(options.time(limit));
        let mut provers = [options.time(limit), options.nodes(self.nodes)].map(Prover::new);
        let [mut exact, mut engine, mut timed, mut counted] = [Tally::default(); 4];
        let (mut refuted, mut both) = (0, Vec::new());
        for (position, plies) in &cases {
            let started = Instant::now();
            let verdict = solver.solve(position, MAX_PLIES);
            let ours = started.elapsed().as_secs_f64();
            refuted += usize::from(verdict == Verdict::None);
            let shortest = match verdict {
                Verdict::Mate(mate) => Some(mate.plies),
                _ => None,
            };
            // A book's line need not be the longest defence: do not ask the impossible.
            let best = shortest.map_or(*plies, |shortest| shortest.max(*plies));
            exact.add(shortest.is_some(), shortest.is_some());
            for (prover, tally) in provers.iter_mut().zip([&mut timed, &mut counted]) {
                if let Outcome::Mate { proof, .. } = prover.prove(position, MAX_PLIES) {
                    tally.add(true, proof.plies() <= best);
                }
            }
            let Finding { short, any } = rival.find_mate(&position.to_string(), best, limit)?;
            engine.add(any, short.is_some());
            both.extend(
                shortest
                    .and(short)
                    .map(|theirs| (ours, theirs.as_secs_f64())),
            );
        }

        let total = cases.len();
        let share = |count: usize| format!("{count} ({:.1}%)", 100.0 * count as f64 / total as f64);
        let mut out = io::stdout().lock();
        let length = median(cases.iter().map(|(_, plies)| f64::from(*plies)));
        writeln!(out, "{total} {title}, median {length} plies")?;
        for (who, Tally { any, best }) in [
            (format!("--any in {limit:?}"), timed),
            (format!("--any in {} nodes", self.nodes), counted),
            (format!("the exact search in {limit:?}"), exact),
            (format!("{} in {limit:?}", rival.name), engine),
        ] {
            writeln!(
                out,
                "  {who}: a mate in {}, at the source's length in {}",
                share(any),
                share(best)
            )?;
        }
        writeln!(
            out,
            "  the exact search proves that {} have no such mate",
            share(refuted)
        )?;
        writeln!(
            out,
            "  where it and the engine succeed ({}): medians {:.3} ms and {:.3} ms; the median ratio is {:.1}",
            both.len(),
            median(both.iter().map(|(ours, _)| ours * 1e3)),
            median(both.iter().map(|(_, theirs)| theirs * 1e3)),
            median(both.iter().map(|(ours, theirs)| theirs / ours)),
        )?;
        Ok(())
    }
}

/// The problems with a mate of any length, and with one as short as the source's.
#[derive(Clone, Copy, Default)]
struct Tally {
    any: usize,
    best: usize,
}

impl Tally {
    fn add(&mut self, any: bool, best: bool) {
        self.any += usize::from(any);
        self.best += usize::from(best);
    }
}

/// A negative length, for a side that is being mated, is no case.
fn chess_case(line: &str) -> Option<Case<tactica_chess::Position>> {
    let (fen, rest) = line.split_once(" bm #")?;
    let moves: u32 = rest.split(';').next()?.trim().parse().ok()?;
    Some((fen.parse().ok()?, moves.checked_mul(2)?.checked_sub(1)?))
}

/// An entry whose line checks throughout and ends in checkmate.
fn case_by_checks(entry: &book::Entry) -> Option<Case<tactica_xiangqi::Position>> {
    let mut position = entry.position.clone();
    for &mv in &entry.line {
        position = position
            .play(mv)
            .ok()
            .filter(|next| next.turn() == Side::Red || next.is_check())?;
    }
    let mates = entry.position.turn() == Side::Red
        && position.turn() == Side::Black
        && position.is_checkmate();
    mates.then(|| (entry.position.clone(), entry.line.len() as u32))
}

/// A win for Red in which it is proved that checks alone do not mate.
fn quiet_case(entry: &book::Entry) -> Option<Case<tactica_xiangqi::Position>> {
    let is_red_win = entry.verdict == book::Verdict::RedWins && entry.position.turn() == Side::Red;
    let mut solver = Solver::new(Options::default().checks_only(true).nodes(2_000_000));
    (is_red_win && solver.solve(&entry.position, MAX_PLIES) == Verdict::None)
        .then(|| (entry.position.clone(), entry.line.len() as u32 | 1))
}

fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied().unwrap_or(f64::NAN)
}
