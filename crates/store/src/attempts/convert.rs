//! Between the rows of Accounts and Attempts and the domain's types.

use diesel::prelude::*;
use tactica_glicko2::{Deviation, Rating, Value, Volatility};
use tactica_training::{
    AccountId, AccountState, Attempt, AttemptResult, Ending, Puzzle, PuzzleRating, Resolution,
    Source, Summary,
};

use crate::{
    error::{DbResult, damaged},
    known_themes::KnownThemes,
    puzzles::puzzle_key,
    rows::{AccountRow, AttemptRow, micros, time},
    schema::{attempts, whole_attempts},
};

/// The columns that resolving an Attempt sets.
#[derive(AsChangeset)]
#[diesel(table_name = attempts, treat_none_as_null = true)]
pub(crate) struct Resolved {
    pub(crate) ending: &'static str,
    pub(crate) last_move: Option<String>,
    pub(crate) rating_change: i32,
    pub(crate) rating: f64,
    pub(crate) rating_deviation: f64,
    pub(crate) rating_volatility: f64,
    pub(crate) resolve_time: i64,
}

impl Resolved {
    pub(super) fn new(resolution: &Resolution) -> Self {
        let rating = resolution.rating.exact();
        Self {
            ending: match resolution.ending {
                Ending::SolvingMove(_) => "solved",
                Ending::WrongMove(_) => "wrong",
                Ending::Hint => "hint",
                Ending::Solution => "solution",
            },
            last_move: resolution.ending.last_move().map(|uci| uci.to_string()),
            rating_change: resolution.rating_change,
            rating: rating.value(),
            rating_deviation: rating.deviation(),
            rating_volatility: rating.volatility(),
            resolve_time: micros(resolution.time),
        }
    }
}

/// The game and the openings of an Attempt's Puzzle, which it keeps no copy of.
pub(crate) type SourceRow = Option<(String, String)>;

/// The columns that insights read, of a resolved Attempt.
#[derive(Queryable, Selectable)]
#[diesel(table_name = whole_attempts)]
pub(super) struct SummaryRow {
    number: i64,
    difficulty: i32,
    themes: KnownThemes,
    ending: Option<String>,
    rating: Option<f64>,
    rating_deviation: Option<f64>,
    rating_volatility: Option<f64>,
    serve_time: i64,
    resolve_time: Option<i64>,
}

impl SummaryRow {
    pub(super) fn summary(&self) -> DbResult<Summary> {
        Ok(Summary {
            number: self.number.try_into().map_err(damaged)?,
            difficulty: self.difficulty.try_into().map_err(damaged)?,
            themes: self.themes.0,
            result: match self.ending.as_deref() {
                Some("solved") => AttemptResult::Solved,
                _ => AttemptResult::Failed,
            },
            rating: puzzle_rating(self.rating, self.rating_deviation, self.rating_volatility)?,
            serve_time: time(self.serve_time),
            resolve_time: time(self.resolve_time.unwrap_or(self.serve_time)),
        })
    }
}

fn puzzle_rating(
    value: Option<f64>,
    deviation: Option<f64>,
    volatility: Option<f64>,
) -> DbResult<PuzzleRating> {
    match (value, deviation, volatility) {
        (Some(value), Some(deviation), Some(volatility)) => {
            Rating::new(Value(value), Deviation(deviation), Volatility(volatility))
                .map(Into::into)
                .map_err(damaged)
        }
        _ => Ok(PuzzleRating::default()),
    }
}

impl AccountRow {
    pub(super) fn state(
        &self,
        attempt: Option<AttemptRow>,
        source: SourceRow,
    ) -> DbResult<AccountState> {
        Ok(AccountState::new(
            self.version.cast_unsigned(),
            puzzle_rating(self.rating, self.rating_deviation, self.rating_volatility)?,
            attempt.map(|row| row.attempt(source)).transpose()?,
        ))
    }
}

impl AttemptRow {
    pub(crate) fn pending(account: AccountId, attempt: &Attempt) -> Self {
        let puzzle = &attempt.puzzle;
        Self {
            account_id: account.get(),
            number: attempt.number.into(),
            puzzle_key: attempt.key.0.into(),
            puzzle_id: puzzle.id().as_str().to_owned(),
            fen: puzzle.start().fen(),
            line: puzzle.line_text(),
            difficulty: puzzle.difficulty().into(),
            deviation: puzzle.deviation().into(),
            themes: puzzle.themes().as_str().to_owned(),
            progress: attempt.progress.try_into().unwrap_or(i32::MAX),
            serve_time: micros(attempt.serve_time),
            ..Self::default()
        }
    }

    pub(super) fn attempt(&self, source: SourceRow) -> DbResult<Attempt> {
        // The cause would quote the solution, and errors reach logs.
        let unreadable = || {
            damaged(format_args!(
                "Attempt {} of Account {}",
                self.number, self.account_id
            ))
        };
        let puzzle = Puzzle::parse(
            &self.puzzle_id,
            &self.fen,
            &self.line,
            self.difficulty.into(),
            self.deviation.into(),
            &self.themes,
        )
        .map_err(|_| unreadable())?;
        let (game, openings) = source.unwrap_or_default();
        let puzzle = puzzle.with_source(Source::new(&game, &openings));
        let number = self.number.try_into().map_err(|_| unreadable())?;
        let mut attempt = Attempt::new(
            number,
            puzzle_key(self.puzzle_key)?,
            puzzle,
            time(self.serve_time),
        );
        attempt.progress = self.progress.try_into().map_err(|_| unreadable())?;
        attempt.last_replay_time = self.last_replay_time.map(time);

        let last_move = self.last_move.as_deref().and_then(|text| text.parse().ok());
        let ending = match (self.ending.as_deref(), last_move) {
            (None, _) => return Ok(attempt),
            (Some("solved"), Some(uci)) => Ending::SolvingMove(uci),
            (Some("wrong"), Some(uci)) => Ending::WrongMove(uci),
            (Some("hint"), _) => Ending::Hint,
            (Some("solution"), _) => Ending::Solution,
            (Some(_), _) => return Err(unreadable()),
        };
        attempt.resolution = Some(Resolution::new(
            ending,
            self.rating_change.ok_or_else(unreadable)?,
            puzzle_rating(self.rating, self.rating_deviation, self.rating_volatility)?,
            self.resolve_time.map(time).ok_or_else(unreadable)?,
        ));
        Ok(attempt)
    }
}
