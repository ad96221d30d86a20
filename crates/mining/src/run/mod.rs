//! Mines many games into one file, in parallel, and resumes after a kill.

mod output;
mod shard;

use std::collections::HashSet;
use std::io;
use std::num::NonZeroUsize;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

use serde::Serialize;
use tactica_chess::pgn::{Cause, Entry, Game, Skipped};
use tactica_engine::{Engine, SearchError, StartError};

use self::output::{Earlier, Output};
pub use self::shard::{ParseShardError, Shard};
use crate::{Funnel, Harvest, Miner, RejectionReason, hash, self_play};

/// A mining run that appends rows in the Lichess layout to a file.
///
/// Rows come in the order of the games, so the number of jobs does not change the file. The
/// finished games are listed in `FILE.progress`, and a later run on the same file passes over them.
#[derive(Clone, Debug)]
#[must_use]
pub struct Run {
    miner: Miner,
    out: PathBuf,
    jobs: NonZeroUsize,
    shard: Shard,
}

/// What a run has done, together with the runs that it resumes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// What became of the games' positions.
    #[serde(flatten)]
    pub funnel: Funnel,
    /// Of the mined games, those that an earlier run had finished.
    pub resumed_games: u64,
    /// Of the mined games, those in which the engine failed. The next run tries them again.
    pub unfinished_games: u64,
    /// Games that could not be read.
    pub broken_games: u64,
    /// Games of other variants.
    pub other_variants: u64,
    /// Games without the chosen player.
    pub other_players: u64,
}

/// What a run tells as it goes.
#[derive(Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// A game is broken or of another variant.
    Skipped(&'a Skipped),
    /// One more game is mined.
    Progress(&'a Summary),
}

/// Why a run stopped. What it had written stays, and the next run goes on from there.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RunError {
    /// The engine does not start.
    #[error(transparent)]
    Start(#[from] StartError),
    /// The engine cannot do what mining needs.
    #[error(transparent)]
    Engine(SearchError),
    /// The games cannot be read to their end.
    #[error("cannot read the games: {0}")]
    Games(io::Error),
    /// The file or its journal cannot be written.
    #[error("cannot write {}: {cause}", path.display())]
    #[non_exhaustive]
    Write {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// The Puzzles already in the file cannot be read.
    #[error(transparent)]
    Read(#[from] tactica_dump::ReadError),
    /// The file holds something else, and is left as it is.
    #[error("{} is not a plain file of Puzzles to add to: name a new file", .0.display())]
    Foreign(PathBuf),
    /// Another run is writing the file.
    #[error("another run is writing {}: give each run or shard its own file", .0.display())]
    Busy(PathBuf),
}

enum Source {
    Played(Box<Game>),
    SelfPlay { seed: u64, number: u64 },
}

/// A game on its way through the run, with `T` for the work on it.
enum Item<T> {
    Work { key: String, work: T },
    Resumed(Funnel),
    Skipped(Skipped),
    OtherPlayer,
}

impl Run {
    /// A run of one job over all the games.
    pub fn new(miner: Miner, out: impl Into<PathBuf>) -> Self {
        Self {
            miner,
            out: out.into(),
            jobs: NonZeroUsize::MIN,
            shard: Shard::default(),
        }
    }

    /// Mines this many games at once.
    pub fn jobs(self, jobs: NonZeroUsize) -> Self {
        Self { jobs, ..self }
    }

    /// Mines this part of the games only.
    pub fn shard(self, shard: Shard) -> Self {
        Self { shard, ..self }
    }

    /// Mines the games of a [`pgn::Reader`](tactica_chess::pgn::Reader).
    ///
    /// # Errors
    /// See [`RunError`]. A broken game or a failed search is no error.
    pub fn games(
        &self,
        entries: impl IntoIterator<Item = io::Result<Entry>>,
        report: impl FnMut(Event<'_>),
    ) -> Result<Summary, RunError> {
        let ours = (0..)
            .zip(entries)
            .filter(|(number, entry)| entry.is_err() || self.shard.holds(*number));
        let items = ours.map(|(_, entry)| {
            Ok(match entry.map_err(RunError::Games)? {
                Entry::Skipped(skipped) => Item::Skipped(skipped),
                Entry::Game(game) if !self.miner.concerns(&game) => Item::OtherPlayer,
                Entry::Game(game) => {
                    let moves = game.plies().iter().map(|ply| ply.played());
                    let key = hash::of_line(game.start(), moves, &self.miner.settings(&game));
                    Item::Work {
                        key: format!("{key:016x}"),
                        work: Source::Played(game),
                    }
                }
            })
        });
        self.run(items, report)
    }

    /// Plays and mines the games of these numbers in the series `seed`.
    ///
    /// # Errors
    /// See [`RunError`]. A failed search is no error.
    pub fn self_play(
        &self,
        seed: u64,
        games: Range<u64>,
        report: impl FnMut(Event<'_>),
    ) -> Result<Summary, RunError> {
        let settings = self.miner.settings(&Game::default());
        let items = games
            .filter(|&number| self.shard.holds(number))
            .map(|number| {
                Ok(Item::Work {
                    key: format!("{seed}/{number} {settings}"),
                    work: Source::SelfPlay { seed, number },
                })
            });
        self.run(items, report)
    }

    fn run(
        &self,
        items: impl Iterator<Item = Result<Item<Source>, RunError>>,
        mut report: impl FnMut(Event<'_>),
    ) -> Result<Summary, RunError> {
        let (mut output, mut earlier) = Output::open(&self.out)?;
        let known = Mutex::new(std::mem::take(&mut earlier.positions));
        let items = items.map(|item| item.map(|item| resume(item, &mut earlier)));
        let work = |engine: &mut Engine, item| match item {
            Item::Work { key, work } => Item::Work {
                key,
                work: self.harvest(engine, work, &known),
            },
            Item::Resumed(funnel) => Item::Resumed(funnel),
            Item::Skipped(skipped) => Item::Skipped(skipped),
            Item::OtherPlayer => Item::OtherPlayer,
        };
        let mut summary = Summary::default();
        self.miner
            .launcher()
            .for_each(self.jobs, items, work, |item| {
                match item {
                    Item::Work { key, work } => {
                        keep(key, work, &known, &mut output, &mut summary)?;
                        report(Event::Progress(&summary));
                    }
                    Item::Resumed(funnel) => {
                        summary.resumed_games += 1;
                        summary.funnel += &funnel;
                    }
                    Item::Skipped(skipped) => {
                        match skipped.cause {
                            Cause::Variant(_) => summary.other_variants += 1,
                            _ => summary.broken_games += 1,
                        }
                        report(Event::Skipped(&skipped));
                    }
                    Item::OtherPlayer => summary.other_players += 1,
                }
                Ok(())
            })?;
        Ok(summary)
    }

    fn harvest(&self, engine: &mut Engine, source: Source, known: &Mutex<HashSet<u64>>) -> Harvest {
        let nodes_before = engine.nodes();
        let game = match source {
            Source::Played(game) => Ok(*game),
            Source::SelfPlay { seed, number } => self_play(engine, seed, number),
        };
        let playing_nodes = engine.nodes() - nodes_before;
        let mut harvest = match game {
            Ok(game) => self.miner.mine(engine, &game, |position| {
                lock(known).contains(&position.zobrist())
            }),
            Err(fault) => Harvest {
                faults: vec![fault],
                funnel: Funnel {
                    games: 1,
                    ..Funnel::default()
                },
                finds: Vec::new(),
            },
        };
        harvest.funnel.other_nodes += playing_nodes;
        harvest
    }
}

fn resume(item: Item<Source>, earlier: &mut Earlier) -> Item<Source> {
    match &item {
        Item::Work { key, .. } => earlier.take(key).map_or(item, Item::Resumed),
        _ => item,
    }
}

/// Writes a game's Puzzles, but for repeats, and then notes that the game is finished.
fn keep(
    key: String,
    harvest: Harvest,
    known: &Mutex<HashSet<u64>>,
    output: &mut Output,
    summary: &mut Summary,
) -> Result<(), RunError> {
    let Harvest {
        mut finds,
        mut funnel,
        faults,
    } = harvest;
    finds.retain(|find| {
        let is_new = lock(known).insert(output::key(&find.puzzle));
        if !is_new {
            funnel.verified -= 1;
            funnel.reject(RejectionReason::Repeat);
        }
        is_new
    });
    output.write(&finds)?;
    summary.funnel += &funnel;
    if faults.is_empty() {
        return output.finish_game(key, funnel);
    }
    summary.unfinished_games += 1;
    let lasting = faults
        .into_iter()
        .find(|fault| !matches!(fault, SearchError::Fault { .. }));
    lasting.map_or(Ok(()), |fault| Err(RunError::Engine(fault)))
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
