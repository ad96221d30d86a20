//! The ports: what Runs need of a database, and of Sets.

use std::time::{Duration, SystemTime};

use tactica_training::{AccountId, Applied, PuzzleId, PuzzleKey, StoreError};

use crate::{Current, Entry, Kind, PuzzleCopy, Run, RunId, SetId, SetKey};

/// Which of an Account's Runs to read.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Which {
    /// The one with this id.
    Id(RunId),
    /// The latest of this kind. Only that one can be open.
    Latest(Kind),
}

/// An Account and one of its Runs, as they stood at one moment.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct State {
    /// The Account's version, which it shares with training.
    pub version: u64,
    /// That moment by the store's own clock, because those of replicas differ.
    pub now: SystemTime,
    /// The Run that was asked for, if there is one.
    pub run: Option<Run>,
    /// Its Puzzle, while it is open.
    pub current: Option<Current>,
}

/// One write to a Run.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Change {
    /// The Run as it now stands.
    pub run: Run,
    /// The Puzzle that is now on its board.
    pub current: Option<Current>,
    /// Whether the Run starts with this write.
    pub is_new: bool,
    /// In a Set's new Run, the places of its Puzzles in the Set, in the order of play.
    pub places: Vec<u32>,
    /// The Puzzle that it has left. In a Set's Run it also makes a [`PuzzleResult`].
    pub entry: Option<Entry>,
    /// The Puzzles that the Account has met by this write.
    pub met: Vec<PuzzleKey>,
}

/// How an Account did on one Puzzle of a Set, over all its Runs.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct PuzzleResult {
    /// The Puzzle.
    pub id: PuzzleId,
    /// Whether the first try solved it.
    pub first_solved: bool,
    /// How long that took.
    pub first_time: Duration,
    /// When that ended.
    pub first_leave_time: SystemTime,
    /// Whether the latest try solved it.
    pub last_solved: bool,
}

/// Keeps Runs, in the database that training uses. Times are kept to the microsecond.
///
/// `testing::conformance` checks an implementation.
pub trait RunStore: Send + Sync {
    /// The Account and one Run, from one snapshot; `None` if there is no such Account.
    fn state(&self, account: AccountId, which: Which) -> Result<Option<State>, StoreError>;

    /// Makes the change in one transaction and raises the Account's version, if it still has this
    /// one. The race is lost too if the Run's Set has been deleted.
    fn save_run(
        &self,
        account: AccountId,
        version: u64,
        change: &Change,
    ) -> Result<Applied, StoreError>;

    /// Runs a call that checks who makes it, and then plays a Move of this Run, all on this
    /// thread. With that check, a store may read the Run and what follows its Puzzle: the next of
    /// its Set, or the first unmet of `keys`.
    fn foreseeing_move(&self, _run: RunId, _keys: &[PuzzleKey], call: &mut dyn FnMut()) {
        call();
    }

    /// At most `limit` of a Run's entries, from the index `from` on, in order.
    fn entries(
        &self,
        account: AccountId,
        run: RunId,
        from: u32,
        limit: usize,
    ) -> Result<Vec<Entry>, StoreError>;

    /// The keys of the Puzzles of a Run's entries, in any order.
    fn entry_keys(&self, account: AccountId, run: RunId) -> Result<Vec<PuzzleKey>, StoreError>;

    /// One of an open Run's [`Change::places`].
    fn place(&self, account: AccountId, run: RunId, index: u32) -> Result<Option<u32>, StoreError>;

    /// At most `limit` Runs of a kind with an id below `before`, highest first.
    fn runs(
        &self,
        account: AccountId,
        kind: Kind,
        before: RunId,
        limit: usize,
    ) -> Result<Vec<Run>, StoreError>;

    /// How many Runs of this kind the Account has.
    fn run_count(&self, account: AccountId, kind: Kind) -> Result<u32, StoreError>;

    /// Of the ended Runs, those with the highest score; of those the quickest, and then the first.
    fn best_run(&self, account: AccountId, kind: Kind) -> Result<Option<Run>, StoreError>;

    /// The Account's results in a Set, in any order, those of removed Puzzles too.
    fn results(&self, account: AccountId, set: SetId) -> Result<Vec<PuzzleResult>, StoreError>;

    /// The Puzzle of a day, which is counted from 1970.
    fn daily(&self, day: u32) -> Result<Option<PuzzleCopy>, StoreError>;

    /// The keys of all days' Puzzles, in any order.
    fn daily_keys(&self) -> Result<Vec<PuzzleKey>, StoreError>;

    /// Gives a day its Puzzle, unless the day has one or the Puzzle's key has a day.
    fn offer_daily(&self, day: u32, puzzle: &PuzzleCopy) -> Result<(), StoreError>;
}

/// A Puzzle of a Set, without its text or its solution.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Held {
    /// Its place, from 1. Places grow with the Set's order, and none is used twice.
    pub place: u32,
    /// Its name.
    pub id: PuzzleId,
    /// Set if it comes from the catalogue.
    pub key: Option<PuzzleKey>,
    /// Its [`PuzzleCopy::fingerprint`].
    pub fingerprint: u64,
}

/// What Runs need to know of Sets. The suite of `tactica-sets` checks an implementation.
pub trait Shelf: Send + Sync {
    /// The Set, if the Account owns or has joined it.
    fn find_set(&self, account: AccountId, id: SetId) -> Result<Option<SetKey>, StoreError>;

    /// The Puzzles that the Set holds now, in order.
    fn held(&self, set: SetKey) -> Result<Vec<Held>, StoreError>;

    /// The Puzzle at a place, even a removed one while an open Run may want it.
    fn puzzle_at(&self, set: SetKey, place: u32) -> Result<Option<PuzzleCopy>, StoreError>;
}
