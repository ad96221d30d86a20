//! The port beside [`Store`](crate::Store), for what that one is too frozen to tell.

use std::time::SystemTime;

use tactica_chess::Color;

use crate::{
    AccountId, Applied, AttemptResult, Puzzle, PuzzleId, PuzzleKey, PuzzleRating, Revision,
    StoreError, ThemeSet,
};

/// What a [`Store`](crate::Store) may do besides. Without it, the calls that need it get
/// [`Error::Unsupported`](crate::Error::Unsupported).
///
/// Such a store also keeps each Puzzle's [`Source`](crate::Source), and gives an Attempt that is
/// read by its Puzzle's id, or in the History, the one that its Puzzle has now, unless a load has
/// changed the position.
/// `testing::extended_conformance` checks an implementation.
pub trait ExtendedStore: Send + Sync {
    /// The Puzzle with this id, retired or not.
    fn puzzle(&self, id: &PuzzleId) -> Result<Option<Puzzle>, StoreError>;

    /// The Puzzles that have these ids, retired or not, in any order.
    fn puzzles(&self, ids: &[PuzzleId]) -> Result<Vec<(PuzzleKey, Puzzle)>, StoreError>;

    /// The Puzzles in service that have these keys, in any order.
    fn served(&self, keys: &[PuzzleKey]) -> Result<Vec<(PuzzleKey, Puzzle)>, StoreError>;

    /// The first of these Puzzles that is in service, that the Account has not met, and in which
    /// the `player` has this colour, if one is given.
    fn first_unmet(
        &self,
        account: AccountId,
        keys: &[PuzzleKey],
        player: Option<Color>,
    ) -> Result<Option<(PuzzleKey, Puzzle)>, StoreError>;

    /// Runs a call that checks who makes it, and then reads their latest Attempt, both on this
    /// thread. A store that keeps Sessions too may make the two reads one.
    fn foreseeing_attempt(&self, call: &mut dyn FnMut()) {
        call();
    }

    /// Marks Puzzles as met outside an Attempt, and raises the Account's version, if it still has
    /// this one. From then on they count as seen in [`Store`](crate::Store)'s `unseen_puzzle` and
    /// `seen_keys`.
    fn meet(
        &self,
        account: AccountId,
        version: u64,
        keys: &[PuzzleKey],
    ) -> Result<Applied, StoreError>;

    /// The latest change to any Puzzle, or a later revision that no change will get.
    fn revision(&self) -> Result<Revision, StoreError>;

    /// As [`Store::changes_since`](crate::Store::changes_since), with all that a filter can ask,
    /// and only up to the revision `last`.
    fn listings(
        &self,
        after: Revision,
        last: Revision,
        limit: usize,
    ) -> Result<Vec<Listing>, StoreError>;

    /// Makes the Account, with no Attempt and this Puzzle rating, unless it exists.
    fn enroll_at(&self, account: AccountId, rating: PuzzleRating) -> Result<(), StoreError>;

    /// At most `limit` resolved Attempts with a number below `before`, highest first.
    fn summaries(
        &self,
        account: AccountId,
        before: u32,
        limit: usize,
    ) -> Result<Vec<Summary>, StoreError>;
}

/// What the catalogue needs to know of a Puzzle that was added, updated or retired.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Listing {
    /// The Puzzle's latest change.
    pub revision: Revision,
    /// The Puzzle.
    pub key: PuzzleKey,
    /// `None` if it is retired.
    pub difficulty: Option<u16>,
    /// Its known Themes.
    pub themes: ThemeSet,
    /// Its [`Source::openings_text`](crate::Source::openings_text).
    pub openings: String,
}

impl Listing {
    /// A listing from its parts.
    pub fn new(
        revision: Revision,
        key: PuzzleKey,
        difficulty: Option<u16>,
        themes: ThemeSet,
        openings: impl Into<String>,
    ) -> Self {
        Self {
            revision,
            key,
            difficulty,
            themes,
            openings: openings.into(),
        }
    }
}

/// What insights need to know of a resolved Attempt. A store builds it, so it never grows.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Summary {
    /// Its place among the Account's Attempts.
    pub number: u32,
    /// The difficulty that it was rated against.
    pub difficulty: u16,
    /// The known Themes that its Puzzle had.
    pub themes: ThemeSet,
    /// Solved or failed.
    pub result: AttemptResult,
    /// The Puzzle rating right after.
    pub rating: PuzzleRating,
    /// When it was opened.
    pub serve_time: SystemTime,
    /// When it ended.
    pub resolve_time: SystemTime,
}
