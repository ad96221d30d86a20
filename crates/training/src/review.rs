//! Brings failed Puzzles back, as unrated Replays, by spaced repetition.
//!
//! A failed Attempt is its Puzzle's first miss, so failing needs no extra write. The first
//! ending of any Replay of a due Puzzle is its review: whoever serves Replays calls
//! [`Reviews::after_move`] and [`Reviews::after_help`].
//!
//! ```
//! use std::{sync::Arc, time::SystemTime};
//! use tactica_training::{
//!     AccountId, Mode, Origin, Puzzle, PuzzleStore, Seed, Trainer, review::Reviews,
//!     schedule::FIRST_INTERVAL, testing::MemoryStore,
//! };
//!
//! let store = Arc::new(MemoryStore::default());
//! let fen = "6k1/p4ppp/8/8/8/8/5PPP/4R1K1 b - - 0 1";
//! store.upsert(&[Puzzle::parse("first", fen, "a7a6 e1e8", 1500, 80, "")?], Origin::Operator)?;
//! let today = Trainer::new(store.clone(), SystemTime::now, Seed(7))?;
//! let account = AccountId::new(1);
//! today.enroll(account)?;
//! let id = today.next_puzzle(account, None)?.puzzle.id;
//! today.show_solution(account, &id, Mode::Attempt, &[])?;
//!
//! let clock = || SystemTime::now() + FIRST_INTERVAL;
//! let later = Arc::new(Trainer::new(store.clone(), clock, Seed(7))?);
//! let reviews = Reviews::new(later.clone(), store);
//! assert_eq!(reviews.next(account)?.unwrap().replay.puzzle.id, id);
//!
//! let answer = later.play_move(account, &id, Mode::Replay, &["a7a6".parse()?], "e1e8".parse()?)?;
//! reviews.after_move(account, &id, Mode::Replay, answer.verdict)?;
//! assert_eq!(reviews.queue(account)?.due_count, 0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::{fmt, sync::Arc, time::SystemTime};

use tactica_schedule::{Card, Recall};

use crate::{
    AccountId, Applied, AttemptResult, Error, Mode, PuzzleId, Replay, StoreError, Trainer, Verdict,
    Which, trainer::MAX_RACES,
};

/// What waits for an Account.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Queue {
    /// How many failed Puzzles are due.
    pub due_count: u32,
    /// The one that has been due longest.
    pub first: Option<PuzzleId>,
    /// When the next of the others will be due.
    pub next_due_time: Option<SystemTime>,
}

impl Queue {
    /// A queue from its parts.
    pub fn new(due_count: u32, first: Option<PuzzleId>, next_due_time: Option<SystemTime>) -> Self {
        Self {
            due_count,
            first,
            next_due_time,
        }
    }
}

/// Keeps the cards of reviewed Puzzles, beside the Attempts of a [`Store`](crate::Store).
pub trait ReviewStore: Send + Sync {
    /// The Account's failed Attempts at `now`. One with no card is due
    /// [`FIRST_INTERVAL`](tactica_schedule::FIRST_INTERVAL) after it was resolved.
    fn queue(&self, account: AccountId, now: SystemTime) -> Result<Queue, StoreError>;

    /// The card of the Attempt with this number, if it was ever reviewed.
    fn card(&self, account: AccountId, number: u32) -> Result<Option<Card>, StoreError>;

    /// Stores that card, if the Account still has this version.
    fn save_card(
        &self,
        account: AccountId,
        version: u64,
        number: u32,
        card: Card,
    ) -> Result<Applied, StoreError>;
}

/// A Replay that is a review.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Review {
    /// The Replay, just started.
    pub replay: Replay,
    /// How many reviews are due, this one included.
    pub due_count: u32,
}

/// Schedules the failed Puzzles of a [`Trainer`], by its clock.
pub struct Reviews {
    trainer: Arc<Trainer>,
    store: Arc<dyn ReviewStore>,
}

impl fmt::Debug for Reviews {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reviews").finish_non_exhaustive()
    }
}

impl Reviews {
    /// `store` must be on the same database as the Trainer's.
    pub fn new(trainer: Arc<Trainer>, store: Arc<dyn ReviewStore>) -> Self {
        Self { trainer, store }
    }

    /// What is due now. It changes nothing.
    pub fn queue(&self, account: AccountId) -> Result<Queue, Error> {
        let queue = self.store.queue(account, self.trainer.clock.now())?;
        if queue == Queue::default() {
            self.trainer.read(account, Which::Latest)?;
        }
        Ok(queue)
    }

    /// Starts a Replay of the Puzzle that has been due longest; `None` if none is due.
    pub fn next(&self, account: AccountId) -> Result<Option<Review>, Error> {
        let Queue {
            due_count, first, ..
        } = self.queue(account)?;
        let replay = first
            .map(|id| self.trainer.start_replay(account, &id))
            .transpose()?;
        Ok(replay.map(|replay| Review { replay, due_count }))
    }

    /// Takes a Move that ends a Replay as the Puzzle's review, if one is due. That leaves it
    /// no longer due, so a repeated call counts once.
    pub fn after_move(
        &self,
        account: AccountId,
        id: &PuzzleId,
        mode: Mode,
        verdict: Verdict,
    ) -> Result<(), Error> {
        match (mode, verdict) {
            (Mode::Replay, Verdict::Solved) => self.record(account, id, Recall::Solved),
            (Mode::Replay, Verdict::Wrong) => self.record(account, id, Recall::Missed),
            _ => Ok(()),
        }
    }

    /// Takes a Hint or the solution as a missed review, if one is due. The mode does not matter:
    /// either shows the answer.
    pub fn after_help(&self, account: AccountId, id: &PuzzleId) -> Result<(), Error> {
        self.record(account, id, Recall::Missed)
    }

    fn record(&self, account: AccountId, id: &PuzzleId, recall: Recall) -> Result<(), Error> {
        for _ in 0..MAX_RACES {
            let state = self.trainer.read(account, Which::On(id))?;
            let Some((number, failure)) = state.attempt.and_then(|attempt| {
                let failed = attempt
                    .resolution
                    .filter(|r| r.ending.result() == AttemptResult::Failed);
                Some((attempt.number, failed?))
            }) else {
                return Ok(());
            };
            let now = self.trainer.clock.now();
            let card = self.store.card(account, number)?;
            let card = card.unwrap_or_else(|| Card::missed(failure.time));
            if !card.is_due(now) {
                return Ok(());
            }
            let card = card.reviewed(recall, now);
            if self.store.save_card(account, state.version, number, card)? == Applied::Committed {
                return Ok(());
            }
        }
        Err(Error::Contended)
    }
}
