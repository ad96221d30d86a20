//! The Trainer: read the Account, decide, write if it is still as it was read.

use std::{fmt, sync::Arc};

use tactica_chess::Uci;
use tactica_port::retry;

use crate::{
    AccountId, AccountState, Applied, Attempt, AttemptView, Change, Clock, Error, ExtendedStore,
    GroupCommit, Hint, HistoryEntry, HistoryPage, HistoryQuery, Mode, MoveAnswer, NextPuzzle,
    Puzzle, PuzzleDetails, PuzzleId, PuzzleRating, PuzzleView, Randomness, Replay, Solution,
    Solving, Store, StoreError, Theme, Wanted, Which,
    call::{Call, Decision, Effect, Written},
    catalogue::Follower,
    review::ReviewStore,
    selection::is_far,
};

/// Serves Puzzles, checks Moves, and keeps each Account's Puzzle rating and History.
///
/// Its calls block on the store and may come from any number of threads. Any number of Trainers
/// may share a database. Each call that takes a `line` takes the Moves on the Player's board,
/// from the opponent's first on: a Replay needs it, and with it a repeated call is harmless.
pub struct Trainer {
    pub(crate) store: Arc<dyn Store>,
    pub(crate) clock: Arc<dyn Clock>,
    pub(crate) randomness: Arc<dyn Randomness>,
    pub(crate) follower: Arc<Follower>,
    pub(crate) reviews: Option<Arc<dyn ReviewStore>>,
}

impl fmt::Debug for Trainer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Trainer")
            .field("puzzles", &self.puzzle_count(None))
            .finish_non_exhaustive()
    }
}

impl Trainer {
    /// A Trainer, with the store's Puzzles read into its catalogue.
    pub fn new(
        store: Arc<dyn Store>,
        clock: impl Clock + 'static,
        randomness: impl Randomness + 'static,
    ) -> Result<Self, StoreError> {
        let trainer = Self {
            store,
            clock: Arc::new(clock),
            randomness: Arc::new(randomness),
            follower: Arc::new(Follower::new()),
            reviews: None,
        };
        trainer.refresh()?;
        Ok(trainer)
    }

    /// A Trainer on the same catalogue that also keeps [reviews](crate::review), in a store on
    /// the same database.
    #[must_use]
    pub fn with_reviews(&self, reviews: Arc<dyn ReviewStore>) -> Self {
        Self {
            store: Arc::clone(&self.store),
            clock: Arc::clone(&self.clock),
            randomness: Arc::clone(&self.randomness),
            follower: Arc::clone(&self.follower),
            reviews: Some(reviews),
        }
    }

    /// Catches up with Puzzles loaded, calibrated or retired since the last time. It is one cheap
    /// query when there are none, so a service can call it every second.
    pub fn refresh(&self) -> Result<(), StoreError> {
        self.follower.refresh(&*self.store)
    }

    /// The store's way to run whole calls together, if it has one.
    pub fn group_commit(&self) -> Option<&dyn GroupCommit> {
        self.store.group_commit()
    }

    /// Runs a `call` that checks a Session or a host's user, and then serves, plays or reads that
    /// Account's latest Attempt. The store may then read both in one round trip.
    pub fn foreseeing<T>(&self, call: impl FnOnce() -> T) -> T {
        match self.store.extended() {
            Some(store) => tactica_port::within(|call| store.foreseeing_attempt(call), call),
            None => call(),
        }
    }

    /// A stored Puzzle, retired or not. It holds the solution, and may be some Account's pending
    /// one: what a Player sees of it is the caller's to guard.
    ///
    /// ```
    /// # use std::{sync::Arc, time::SystemTime};
    /// # use tactica_training::{testing::MemoryStore, *};
    /// # let store = Arc::new(MemoryStore::default());
    /// # let fen = "6k1/p4ppp/8/8/8/8/5PPP/4R1K1 b - - 0 1";
    /// # store.upsert(&[Puzzle::parse("first", fen, "a7a6 e1e8", 1500, 80, "")?], Origin::Operator)?;
    /// # let trainer = Trainer::new(store, SystemTime::now, Seed(7))?;
    /// let puzzle = trainer.puzzle(&"first".parse()?)?;
    /// assert_eq!(Solving::new(&puzzle).rest()[0].san, "Re8#");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::PuzzleNotFound`].
    pub fn puzzle(&self, id: &PuzzleId) -> Result<Puzzle, Error> {
        let puzzle = self.extended("Puzzles by id")?.puzzle(id)?;
        puzzle.ok_or(Error::PuzzleNotFound)
    }

    /// Lets an Account of the embedder's own train. It does nothing if the Account exists.
    pub fn enroll(&self, account: AccountId) -> Result<(), StoreError> {
        self.store.enroll(account)
    }

    /// As [`Self::enroll`], for a Player whose strength is roughly known, as from their games.
    ///
    /// ```
    /// # use std::{sync::Arc, time::SystemTime};
    /// # use tactica_training::{AccountId, PuzzleRating, Seed, Trainer, testing::MemoryStore};
    /// # let trainer = Trainer::new(Arc::new(MemoryStore::default()), SystemTime::now, Seed(7))?;
    /// trainer.enroll_at(AccountId::new(1), PuzzleRating::provisional(2100))?;
    /// assert_eq!(trainer.rating(AccountId::new(1))?.value(), 2100);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn enroll_at(&self, account: AccountId, rating: PuzzleRating) -> Result<(), Error> {
        Ok(self
            .extended("starting Puzzle ratings")?
            .enroll_at(account, rating)?)
    }

    /// Deletes an enrolled Account with every row about it. One that `tactica-accounts` made is
    /// deleted there, which also keeps a host's older tokens from bringing it back.
    pub fn forget(&self, account: AccountId) -> Result<(), StoreError> {
        self.store.forget(account)
    }

    /// The Account's Puzzle rating.
    pub fn rating(&self, account: AccountId) -> Result<PuzzleRating, Error> {
        Ok(self.read(account, Which::Latest)?.rating)
    }

    /// As [`Self::next_wanted`], for a Theme or for mixed training.
    pub fn next_puzzle(
        &self,
        account: AccountId,
        theme: Option<Theme>,
    ) -> Result<NextPuzzle, Error> {
        self.next_wanted(account, &theme.into())
    }

    /// The pending Attempt, whatever is wanted; else a new one on an unmet Puzzle, drawn evenly
    /// from the narrowest window around the level in which one passes the filter.
    ///
    /// # Errors
    /// [`Error::UnknownOpening`], or [`Error::NoPuzzleLeft`] if the Account has met all that pass.
    pub fn next_wanted(&self, account: AccountId, wanted: &Wanted) -> Result<NextPuzzle, Error> {
        self.check(&wanted.filter)?;
        retry(|| {
            let state = self.read(account, Which::Latest)?;
            let level = (state.rating.value()).saturating_add(wanted.difficulty_offset);
            let answer = |attempt: &Attempt, resumed: bool| NextPuzzle {
                puzzle: PuzzleView::of(attempt),
                rating: state.rating,
                resumed,
                far_from_level: !resumed && is_far(&attempt.puzzle, level),
            };
            let number = match &state.attempt {
                Some(pending) if pending.resolution.is_none() => {
                    return Ok(Some(answer(pending, true)));
                }
                Some(latest) => latest.number.saturating_add(1),
                None => 1,
            };
            let seed = self.randomness.seed(number);
            let Some((key, puzzle)) = self.choose(account, wanted, level, seed)? else {
                // A racing call may just have opened the last one, which this call is owed too.
                let raced = self.read(account, Which::Latest)?.version != state.version;
                return raced.then_some(None).ok_or(Error::NoPuzzleLeft);
            };
            let attempt = Attempt::new(number, key, puzzle, self.clock.now());
            let next = answer(&attempt, false);
            let change = Change::Open(Box::new(attempt));
            let applied = self.store.apply(account, state.version, change)?;
            Ok(applied.giving(next))
        })
    }

    /// The Attempt on this Puzzle, or with `None` the pending one. It opens none.
    ///
    /// # Errors
    /// [`Error::PuzzleNotFound`] or [`Error::NoAttempt`].
    pub fn attempt(&self, account: AccountId, id: Option<&PuzzleId>) -> Result<AttemptView, Error> {
        let state = self.read(account, id.map_or(Which::Latest, Which::On))?;
        let attempt = match id {
            Some(id) => self.playable(&state, id, Mode::Attempt)?,
            None => state
                .attempt
                .as_ref()
                .filter(|latest| latest.resolution.is_none())
                .ok_or(Error::NoAttempt)?,
        };
        Ok(AttemptView {
            puzzle: PuzzleView::of(attempt),
            rating: state.rating,
            outcome: attempt.outcome(),
            details: attempt
                .resolution
                .map(|_| PuzzleDetails::of(&attempt.puzzle)),
            ending: attempt.resolution.map(|resolution| resolution.ending),
            wrong_move: attempt.wrong_move(),
        })
    }

    /// Checks one Move. A wrong one fails a pending Attempt, and an illegal one costs nothing.
    ///
    /// # Errors
    /// In this order: [`Error::PuzzleNotFound`]; [`Error::NoAttempt`], [`Error::AttemptResolved`]
    /// or [`Error::NotReplayable`]; [`Error::EmptyLine`] or [`Error::StaleLine`];
    /// [`Error::IllegalMove`].
    pub fn play_move(
        &self,
        account: AccountId,
        id: &PuzzleId,
        mode: Mode,
        line: &[Uci],
        uci: Uci,
    ) -> Result<MoveAnswer, Error> {
        self.call(account, id, mode, line, |call| call.play(Written::Uci(uci)))
    }

    /// As [`Self::play_move`], for a Move in English SAN. One that fits several is illegal.
    pub fn play_san(
        &self,
        account: AccountId,
        id: &PuzzleId,
        mode: Mode,
        line: &[Uci],
        san: &str,
    ) -> Result<MoveAnswer, Error> {
        self.call(account, id, mode, line, |call| call.play(Written::San(san)))
    }

    /// The square of the piece to move. It fails a pending Attempt.
    ///
    /// # Errors
    /// As [`Self::play_move`], except that a resolved Attempt is no refusal.
    pub fn take_hint(
        &self,
        account: AccountId,
        id: &PuzzleId,
        mode: Mode,
        line: &[Uci],
    ) -> Result<Hint, Error> {
        self.call(account, id, mode, line, |call| call.hint())
    }

    /// The rest of the line. It fails a pending Attempt.
    ///
    /// # Errors
    /// As [`Self::take_hint`].
    pub fn show_solution(
        &self,
        account: AccountId,
        id: &PuzzleId,
        mode: Mode,
        line: &[Uci],
    ) -> Result<Solution, Error> {
        self.call(account, id, mode, line, |call| call.solution())
    }

    /// Starts an unrated try, and notes the time in the History.
    ///
    /// # Errors
    /// [`Error::PuzzleNotFound`] or [`Error::NotReplayable`].
    pub fn start_replay(&self, account: AccountId, id: &PuzzleId) -> Result<Replay, Error> {
        let state = self.read(account, Which::On(id))?;
        let attempt = self.playable(&state, id, Mode::Replay)?;
        self.store
            .mark_replayed(account, attempt.number, self.clock.now())?;
        Ok(Replay {
            puzzle: PuzzleView::new(
                &attempt.puzzle,
                Mode::Replay,
                &Solving::new(&attempt.puzzle),
            ),
            rating: state.rating,
            details: PuzzleDetails::of(&attempt.puzzle),
        })
    }

    /// One page of resolved Attempts, newest first.
    ///
    /// # Errors
    /// [`Error::PageToken`].
    pub fn history(&self, account: AccountId, query: &HistoryQuery) -> Result<HistoryPage, Error> {
        let limit = query.limit();
        let mut attempts = self.store.history(
            account,
            query.before(account)?,
            query.failed_only,
            limit + 1,
        )?;
        if attempts.is_empty() {
            self.read(account, Which::Latest)?;
        }
        let more = attempts.len() > limit;
        attempts.truncate(limit);
        Ok(HistoryPage {
            entries: attempts.iter().filter_map(HistoryEntry::of).collect(),
            next_page_token: attempts
                .last()
                .filter(|_| more)
                .map(|last| query.token(account, last.number)),
        })
    }

    pub(crate) fn read(&self, account: AccountId, which: Which<'_>) -> Result<AccountState, Error> {
        let state = self
            .store
            .read(account, which)?
            .ok_or(Error::UnknownAccount)?;
        if let Some(Attempt {
            progress,
            puzzle,
            number,
            ..
        }) = &state.attempt
            && (progress.is_multiple_of(2) || *progress >= puzzle.line().len())
        {
            let damage = format!("Attempt {number} of Account {account} stands outside its line");
            return Err(StoreError::Other(damage.into()).into());
        }
        Ok(state)
    }

    /// The Attempt that was read, if a call in this mode may go on with it.
    fn playable<'a>(
        &self,
        state: &'a AccountState,
        id: &PuzzleId,
        mode: Mode,
    ) -> Result<&'a Attempt, Error> {
        match (&state.attempt, mode) {
            (Some(attempt), Mode::Attempt) => Ok(attempt),
            (Some(attempt), Mode::Replay) if attempt.resolution.is_some() => Ok(attempt),
            (None, _) if !self.store.puzzle_exists(id)? => Err(Error::PuzzleNotFound),
            (None, Mode::Attempt) => Err(Error::NoAttempt),
            (_, Mode::Replay) => Err(Error::NotReplayable),
        }
    }

    /// Answers only once the effect of what `decide` says is committed.
    fn call<T>(
        &self,
        account: AccountId,
        id: &PuzzleId,
        mode: Mode,
        line: &[Uci],
        decide: impl Fn(&Call<'_>) -> Decision<T>,
    ) -> Result<T, Error> {
        retry(|| {
            let state = self.read(account, Which::On(id))?;
            let (answer, effect) = decide(&Call {
                attempt: self.playable(&state, id, mode)?,
                rating: state.rating,
                mode,
                line,
                now: self.clock.now(),
            })?;
            let applied = match effect {
                Effect::None => Applied::Committed,
                Effect::Change(change) => self.store.apply(account, state.version, change)?,
                Effect::Review(recall) => self.record_review(account, &state, recall)?,
            };
            Ok(applied.giving(answer))
        })
    }

    pub(crate) fn extended(&self, needed: &'static str) -> Result<&dyn ExtendedStore, Error> {
        self.store.extended().ok_or(Error::Unsupported(needed))
    }
}
