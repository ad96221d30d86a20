//! The Trainer: read the Account, decide, write if it is still as it was read.

use std::{fmt, sync::Arc};

use tactica_chess::Uci;

use crate::{
    AccountId, AccountState, Applied, Attempt, AttemptView, Change, Clock, Ending, Error,
    GroupCommit, Hint, HistoryEntry, HistoryPage, HistoryQuery, Mode, MoveAnswer, NextPuzzle,
    PuzzleDetails, PuzzleId, PuzzleRating, PuzzleView, Randomness, Replay, Solution, Step, Store,
    StoreError, Theme, Which,
    judge::{Call, Decision},
    selection::Selector,
};

/// A race is lost only because another call of the same Account got through.
pub(crate) const MAX_RACES: usize = 64;

/// Serves Puzzles, checks Moves, and keeps each Account's Puzzle rating and History.
///
/// Its calls block on the store and may come from any number of threads. Any number of Trainers
/// may share a database. Each call that takes a `line` takes the Moves on the Player's board,
/// from the opponent's first on: a Replay needs it, and with it a repeated call is harmless.
pub struct Trainer {
    pub(crate) store: Arc<dyn Store>,
    pub(crate) clock: Box<dyn Clock>,
    randomness: Box<dyn Randomness>,
    pub(crate) selector: Selector,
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
            clock: Box::new(clock),
            randomness: Box::new(randomness),
            selector: Selector::new(),
        };
        trainer.refresh()?;
        Ok(trainer)
    }

    /// Catches up with Puzzles loaded or retired since the last time. It is one cheap query when
    /// there are none, so a service can call it every second.
    pub fn refresh(&self) -> Result<(), StoreError> {
        self.selector.refresh(&*self.store)
    }

    /// The store's way to run whole calls together, if it has one: a saving for an async service.
    pub fn group_commit(&self) -> Option<&dyn GroupCommit> {
        self.store.group_commit()
    }

    /// How many Puzzles are served with this Theme, or at all.
    pub fn puzzle_count(&self, theme: Option<Theme>) -> usize {
        self.selector.catalogue().count(theme)
    }

    /// Lets an Account of the embedder's own train. It does nothing if the Account exists.
    pub fn enroll(&self, account: AccountId) -> Result<(), StoreError> {
        self.store.enroll(account)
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

    /// The pending Attempt, whatever the Theme; else a new one on an unseen Puzzle from the
    /// narrowest window around the Puzzle rating that holds one.
    ///
    /// # Errors
    /// [`Error::NoPuzzleLeft`] if the Account has tried them all.
    pub fn next_puzzle(
        &self,
        account: AccountId,
        theme: Option<Theme>,
    ) -> Result<NextPuzzle, Error> {
        self.transact(account, Which::Latest, |state| {
            let AccountState {
                rating,
                attempt,
                version,
            } = state;
            if let Some(pending) = attempt
                .as_ref()
                .filter(|attempt| attempt.resolution.is_none())
            {
                return Ok((
                    Some(NextPuzzle {
                        puzzle: PuzzleView::of(pending),
                        rating,
                        resumed: true,
                    }),
                    None,
                ));
            }
            let number = attempt.map_or(1, |latest| latest.number.saturating_add(1));
            let seed = self.randomness.seed(number);
            match self
                .selector
                .choose(&*self.store, account, theme, rating.value(), seed)?
            {
                Some((key, puzzle)) => {
                    let attempt = Attempt::new(number, key, puzzle, self.clock.now());
                    let next = NextPuzzle {
                        puzzle: PuzzleView::of(&attempt),
                        rating,
                        resumed: false,
                    };
                    Ok((Some(next), Some(Change::Open(Box::new(attempt)))))
                }
                None if self.read(account, Which::Latest)?.version == version => {
                    Err(Error::NoPuzzleLeft)
                }
                // A racing call may just have opened the last one, which this call is owed too.
                None => Ok((None, None)),
            }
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
        self.call(account, id, mode, line, |call| call.play(uci))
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
        self.call(account, id, mode, line, |call| {
            let (revealed, change) = call.reveal(Ending::Hint)?;
            let puzzle = &call.attempt.puzzle;
            let square = Uci::from(puzzle.line()[revealed.progress]).origin();
            Ok((
                Hint {
                    square,
                    outcome: revealed.outcome,
                    details: PuzzleDetails::of(puzzle),
                },
                change,
            ))
        })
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
        self.call(account, id, mode, line, |call| {
            let (revealed, change) = call.reveal(Ending::Solution)?;
            let puzzle = &call.attempt.puzzle;
            let remaining = Step::along(
                &puzzle.position_after(revealed.progress),
                &puzzle.line()[revealed.progress..],
            );
            Ok((
                Solution {
                    remaining,
                    outcome: revealed.outcome,
                    details: PuzzleDetails::of(puzzle),
                },
                change,
            ))
        })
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
            puzzle: PuzzleView::new(&attempt.puzzle, Mode::Replay, 1),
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

    fn call<T>(
        &self,
        account: AccountId,
        id: &PuzzleId,
        mode: Mode,
        line: &[Uci],
        decide: impl Fn(&Call<'_>) -> Decision<T>,
    ) -> Result<T, Error> {
        self.transact(account, Which::On(id), |state| {
            let attempt = self.playable(&state, id, mode)?;
            let (answer, change) = decide(&Call {
                attempt,
                rating: state.rating,
                mode,
                line,
                now: self.clock.now(),
            })?;
            Ok((Some(answer), change))
        })
    }

    /// Reads and decides until there is an answer whose change, if any, is committed.
    fn transact<T>(
        &self,
        account: AccountId,
        which: Which<'_>,
        decide: impl Fn(AccountState) -> Decision<Option<T>>,
    ) -> Result<T, Error> {
        for _ in 0..MAX_RACES {
            let state = self.read(account, which)?;
            let version = state.version;
            let (Some(answer), change) = decide(state)? else {
                continue;
            };
            let applied = change
                .map(|change| self.store.apply(account, version, change))
                .transpose()?;
            if applied != Some(Applied::LostRace) {
                return Ok(answer);
            }
        }
        Err(Error::Contended)
    }
}
