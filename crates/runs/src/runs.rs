//! Playing a Run: read it, decide, write if the Account is still as it was read.

use std::{fmt, sync::Arc, time::SystemTime};

use tactica_chess::Uci;
use tactica_port::retry;
use tactica_training::{
    AccountId,
    Error::{StaleLine, UnknownAccount, Unsupported},
    MoveAnswer, Trainer, Verdict, Written,
};

use crate::{
    Change, Ending, Entry, Error, Kind, Played, RunId, RunStore, RunView, SetKey, Shelf, State,
    Which, series::Drawn,
};

/// Starts, judges and times Runs. Its calls block on the store, may come from any number of
/// threads and replicas, and are safe to repeat.
#[derive(Clone)]
pub struct Runs {
    pub(crate) trainer: Arc<Trainer>,
    pub(crate) store: Arc<dyn RunStore>,
    shelf: Option<Arc<dyn Shelf>>,
    pub(crate) drawn: Option<Drawn>,
}

impl fmt::Debug for Runs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Runs").finish_non_exhaustive()
    }
}

/// A Run as it was read, and then as a call changes it.
struct Turn {
    account: AccountId,
    version: u64,
    now: SystemTime,
    change: Change,
}

impl Turn {
    fn view(&self) -> Result<RunView, Error> {
        RunView::of(&self.change, self.now)
    }

    /// For a call that is neither about the Puzzle on the board nor a repeat.
    fn refusal(&self) -> Error {
        match self.change.current {
            Some(_) => StaleLine.into(),
            None => Error::RunEnded,
        }
    }

    fn answer(&self, answer: MoveAnswer, entry: Option<Entry>) -> Result<Played, Error> {
        Ok(Played {
            entry: entry.filter(|_| answer.verdict != Verdict::Correct),
            verdict: answer.verdict,
            played: answer.played,
            reply: answer.reply,
            view: self.view()?,
        })
    }
}

impl Runs {
    /// Runs of the Trainer's Puzzles, in a store on the same database.
    pub fn new(trainer: Arc<Trainer>, store: Arc<dyn RunStore>) -> Self {
        Self {
            trainer,
            store,
            shelf: None,
            drawn: None,
        }
    }

    /// Plays these Sets too.
    #[must_use]
    pub fn with_sets(self, shelf: Arc<dyn Shelf>) -> Self {
        Self {
            shelf: Some(shelf),
            ..self
        }
    }

    /// A Run, with at most `limit` of its entries from the index `from` on.
    pub fn get(
        &self,
        account: AccountId,
        id: RunId,
        from: u32,
        limit: usize,
    ) -> Result<(RunView, Vec<Entry>), Error> {
        let view = self.turn(account, id)?.view()?;
        // Later entries belong to a later state than the one shown.
        let limit = limit.min(view.run.index.saturating_sub(from) as usize);
        Ok((view, self.store.entries(account, id, from, limit)?))
    }

    /// At most `limit` Runs of a kind with an id below `before`, newest first, and the best one.
    pub fn list(
        &self,
        account: AccountId,
        kind: Kind,
        before: RunId,
        limit: usize,
    ) -> Result<(Vec<RunView>, Option<RunView>), Error> {
        self.set_of(account, kind)?;
        let now = self.read(account, Which::Latest(kind))?.now;
        let view = |run| RunView::without_board(run, now);
        let runs = self.store.runs(account, kind, before, limit)?;
        let best = self.store.best_run(account, kind)?;
        Ok((runs.into_iter().map(view).collect(), best.map(view)))
    }

    /// Checks one Move of the Puzzle at `index`, after the Moves of `line`.
    ///
    /// # Errors
    /// [`Error::RunNotFound`] or [`Error::RunEnded`]; or the line is stale, or the Move illegal.
    pub fn play(
        &self,
        account: AccountId,
        id: RunId,
        index: u32,
        line: &[Uci],
        written: Written<'_>,
    ) -> Result<Played, Error> {
        retry(|| {
            let mut turn = self.turn(account, id)?;
            let is_due = index == turn.change.run.index;
            let current = turn.change.current.as_mut();
            let Some(current) = current.filter(|it| is_due && it.progress == line.len()) else {
                return self.repeated(&turn, index, line, written).map(Some);
            };
            let mut solving = current.puzzle.following(line)?;
            let answer = written.play_in(&mut solving)?;
            match answer.verdict {
                Verdict::Correct => {
                    current.progress = solving.progress();
                    turn.change.count_correct_move();
                }
                Verdict::Solved => {
                    turn.change.count_correct_move();
                    self.go_on(&mut turn, Ending::Solved(answer.played.uci))?;
                }
                Verdict::Wrong => self.go_on(&mut turn, Ending::Wrong(answer.played.uci))?,
            }
            self.commit(&turn, turn.answer(answer, turn.change.entry.clone())?)
        })
    }

    /// Leaves the Puzzle at `index`, which fails it unless the skip is free.
    ///
    /// # Errors
    /// As [`Self::play`].
    pub fn skip(
        &self,
        account: AccountId,
        id: RunId,
        index: u32,
    ) -> Result<(Entry, RunView), Error> {
        retry(|| {
            let mut turn = self.turn(account, id)?;
            if index != turn.change.run.index || turn.change.current.is_none() {
                let is_skip = |it: &Entry| matches!(it.ending, Ending::Skipped | Ending::FreeSkip);
                let entry = self.entry(&turn, index)?.filter(is_skip);
                return Ok(Some((entry.ok_or_else(|| turn.refusal())?, turn.view()?)));
            }
            let ending = match turn.change.run.free_skip {
                true => Ending::FreeSkip,
                false => Ending::Skipped,
            };
            self.go_on(&mut turn, ending)?;
            let entry = turn.change.entry.clone().ok_or(Error::RunEnded)?;
            self.commit(&turn, (entry, turn.view()?))
        })
    }

    /// Ends a Run, unless it has ended.
    pub fn end(&self, account: AccountId, id: RunId) -> Result<RunView, Error> {
        retry(|| {
            let mut turn = self.turn(account, id)?;
            if turn.change.current.is_none() {
                return turn.view().map(Some);
            }
            turn.change.end(turn.now);
            self.commit(&turn, turn.view()?)
        })
    }

    /// A Run whose time is up is ended first: once its last solution is out, no Move that was
    /// under way may revive it.
    pub(crate) fn read(&self, account: AccountId, which: Which) -> Result<State, Error> {
        retry(|| {
            let state = self.store.state(account, which)?.ok_or(UnknownAccount)?;
            let open = state.run.as_ref().filter(|run| run.end_time.is_none());
            let deadline = open.and_then(|run| run.deadline);
            let Some((run, deadline)) = open.zip(deadline.filter(|&it| it <= state.now)) else {
                return Ok(Some(state));
            };
            let mut change = Change::of(run.clone(), state.current);
            change.end(deadline);
            let _read_again = self.store.save_run(account, state.version, &change)?;
            Ok(None)
        })
    }

    pub(crate) fn shelf(&self) -> Result<&dyn Shelf, Error> {
        Ok(self.shelf.as_deref().ok_or(Unsupported("Sets"))?)
    }

    /// The kind's Set, if it has one, which the Account must own or have joined.
    pub(crate) fn set_of(&self, account: AccountId, kind: Kind) -> Result<Option<SetKey>, Error> {
        let find = |id| (self.shelf()?.find_set(account, id)?).ok_or(Error::SetNotFound);
        kind.set().map(find).transpose()
    }

    fn turn(&self, account: AccountId, id: RunId) -> Result<Turn, Error> {
        let state = self.read(account, Which::Id(id))?;
        Ok(Turn {
            account,
            version: state.version,
            now: state.now,
            change: Change::of(state.run.ok_or(Error::RunNotFound)?, state.current),
        })
    }

    fn commit<T>(&self, turn: &Turn, answer: T) -> Result<Option<T>, Error> {
        let applied = (self.store).save_run(turn.account, turn.version, &turn.change)?;
        Ok(applied.giving(answer))
    }

    /// Leaves the Puzzle on the board, and serves the next or ends the Run.
    fn go_on(&self, turn: &mut Turn, ending: Ending) -> Result<(), Error> {
        let change = &mut turn.change;
        if change.leave(ending, turn.now)
            && let Some(next) = self.following(turn.account, turn.version, change)?
        {
            // A Set's were all met at the start.
            (change.met).extend(next.key.filter(|_| change.run.owner.is_none()));
            change.serve(next, turn.now);
        } else {
            change.end(turn.now);
        }
        Ok(())
    }

    fn entry(&self, turn: &Turn, index: u32) -> Result<Option<Entry>, Error> {
        let run = &turn.change.run;
        if index >= run.index {
            return Ok(None);
        }
        Ok(self.store.entries(turn.account, run.id, index, 1)?.pop())
    }

    /// The verdict that this very call has had before. Only Moves that were played are compared,
    /// or else the call would be a free oracle.
    fn repeated(
        &self,
        turn: &Turn,
        index: u32,
        line: &[Uci],
        written: Written<'_>,
    ) -> Result<Played, Error> {
        let entry = self.entry(turn, index)?;
        let (puzzle, progress, last_move) = match (&entry, &turn.change.current) {
            (Some(entry), _) => (&entry.puzzle, entry.progress, entry.ending.last_move()),
            (None, Some(it)) if index == turn.change.run.index => (&it.puzzle, it.progress, None),
            (None, _) => return Err(turn.refusal()),
        };
        let judged = match line.len() {
            then if then < progress => puzzle.line().get(then).copied(),
            then => last_move.filter(|_| then == progress),
        };
        let again = judged.and_then(|judged| {
            let answer = written.play_in(&mut puzzle.following(line).ok()?).ok()?;
            (answer.played.uci == judged).then_some(answer)
        });
        turn.answer(again.ok_or_else(|| turn.refusal())?, entry)
    }
}
