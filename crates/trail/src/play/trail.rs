//! Read the Account, decide, and write if it is still as it was read.

use std::fmt;
use std::sync::Arc;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use tactica_training::{AccountId, Applied, Clock};
use tactica_xiangqi::Move;

use super::{
    DepthProgress, Error, Hint, MoveAnswer, Round, RoundId, RoundKind, RoundView, Solution,
    TrailStore, WhichRound, order,
};

/// A race is lost only because another call of the same Account got through.
const MAX_RACES: usize = 64;

/// Serves problems and checks moves.
///
/// Its calls block on the store, may come from any number of threads, and are harmless
/// when repeated. It has no state of its own, so any number may share a database. A
/// `line` is the moves on the Player's board.
pub struct MateTrail {
    store: Arc<dyn TrailStore>,
    clock: Box<dyn Clock>,
}

impl fmt::Debug for MateTrail {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MateTrail").finish_non_exhaustive()
    }
}

impl MateTrail {
    /// A trail over the problems of `store`.
    pub fn new(store: Arc<dyn TrailStore>, clock: impl Clock + 'static) -> Self {
        Self {
            store,
            clock: Box::new(clock),
        }
    }

    /// The Account's progress at every depth that has a problem, shallowest first.
    pub fn depths(&self, account: AccountId) -> Result<Vec<DepthProgress>, Error> {
        self.version(account)?;
        Ok(self.store.depths(account, self.now())?)
    }

    /// The open Round; else a new one on a due review, an unseen problem or a seen one,
    /// in that order. With `plies`, only that depth counts.
    ///
    /// # Errors
    /// [`Error::NoProblem`].
    pub fn next_round(&self, account: AccountId, plies: Option<u32>) -> Result<RoundView, Error> {
        for _ in 0..MAX_RACES {
            let version = self.version(account)?;
            if let Some(open) = self.store.round(account, WhichRound::Open, plies)? {
                return open.view();
            }
            let round = self.choose(account, plies)?;
            if self.store.save(account, version, &round)? == Applied::Committed {
                return round.view();
            }
        }
        Err(Error::Contended)
    }

    /// A Round, open or over. It opens none.
    ///
    /// # Errors
    /// [`Error::RoundNotFound`].
    pub fn round(&self, account: AccountId, id: RoundId) -> Result<RoundView, Error> {
        self.call(account, id, |round, _| round.view())
    }

    /// Checks one move. A wrong check misses an open Round; once it is over, nothing counts.
    ///
    /// # Errors
    /// In this order: [`Error::RoundNotFound`], [`Error::StaleLine`], [`Error::IllegalMove`].
    pub fn play_move(
        &self,
        account: AccountId,
        id: RoundId,
        line: &[Move],
        mv: Move,
    ) -> Result<MoveAnswer, Error> {
        self.call(account, id, |round, now| round.play(line, mv, now))
    }

    /// The piece to move. It misses an open Round.
    ///
    /// # Errors
    /// [`Error::RoundNotFound`] or [`Error::StaleLine`].
    pub fn take_hint(&self, account: AccountId, id: RoundId, line: &[Move]) -> Result<Hint, Error> {
        self.call(account, id, |round, now| round.hint(line, now))
    }

    /// The rest of the line. It misses an open Round.
    ///
    /// # Errors
    /// As [`Self::take_hint`].
    pub fn show_solution(
        &self,
        account: AccountId,
        id: RoundId,
        line: &[Move],
    ) -> Result<Solution, Error> {
        self.call(account, id, |round, now| round.solution(line, now))
    }

    fn choose(&self, account: AccountId, plies: Option<u32>) -> Result<Round, Error> {
        let now = self.now();
        let id = RoundId(
            self.store
                .last_round_id(account)?
                .map_or(1, |last| last.0 + 1),
        );
        if let Some(due) = self.store.round(account, WhichRound::Due(now), plies)? {
            return Ok(due.again(id, RoundKind::Review));
        }
        let depth = match plies {
            None => order::next_depth(&self.store.depths(account, now)?),
            given => given,
        };
        if let Some(depth) = depth
            && let Some((key, problem)) = self.store.unseen(account, depth)?
        {
            return Ok(Round::first(id, key, problem));
        }
        let oldest = self.store.round(account, WhichRound::Oldest, plies)?;
        Ok(oldest.ok_or(Error::NoProblem)?.again(id, RoundKind::Seen))
    }

    /// Answers only once what `decide` did to the Round, if anything, is committed.
    fn call<T>(
        &self,
        account: AccountId,
        id: RoundId,
        decide: impl Fn(&mut Round, SystemTime) -> Result<T, Error>,
    ) -> Result<T, Error> {
        for _ in 0..MAX_RACES {
            let version = self.version(account)?;
            let before = self.store.round(account, WhichRound::Id(id), None)?;
            let mut round = before.clone().ok_or(Error::RoundNotFound)?;
            let answer = decide(&mut round, self.now())?;
            if before.as_ref() == Some(&round)
                || self.store.save(account, version, &round)? == Applied::Committed
            {
                return Ok(answer);
            }
        }
        Err(Error::Contended)
    }

    /// In whole seconds, which any store keeps: a repeated call must name the same due time.
    fn now(&self) -> SystemTime {
        let since = self.clock.now().duration_since(UNIX_EPOCH);
        UNIX_EPOCH + Duration::from_secs(since.unwrap_or_default().as_secs())
    }

    /// Read before anything else, so that a later write by another call shows as a lost race.
    fn version(&self, account: AccountId) -> Result<u64, Error> {
        self.store.version(account)?.ok_or(Error::UnknownAccount)
    }
}
