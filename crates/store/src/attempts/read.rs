//! Reading an Account with one of its Attempts, its History, and Puzzles that it has not met.

use diesel::{
    dsl::{exists, not},
    prelude::*,
};
use tactica_chess::Color;
use tactica_training::{PuzzleId, Which};

use super::convert::SourceRow;
use crate::{
    Database, ahead,
    connection::Conn,
    deletion::is_live,
    error::DbResult,
    review::tables::review_queue,
    rows::{AccountRow, AttemptRow, PuzzleRow, limit},
    schema::{accounts, attempts, met_puzzles, puzzles, sessions, whole_attempts as whole},
};

pub(crate) type Read = (AccountRow, Option<AttemptRow>, SourceRow);

const SOURCE: (puzzles::game, puzzles::openings) = (puzzles::game, puzzles::openings);

/// A load may have given the id to another position, whose source would mislead.
#[diesel::dsl::auto_type(no_type_alias)]
fn is_its_puzzle() -> _ {
    let same_key = puzzles::key.eq(whole::puzzle_key);
    same_key.and(puzzles::fen.eq(whole::fen))
}

/// The query for a [`Read`] of the Attempt that meets a condition.
macro_rules! with_attempt {
    ($id:expr, $which:expr) => {
        (accounts::table.find($id))
            .left_join(whole::table.on(whole::account_id.eq(accounts::id).and($which)))
            .left_join(puzzles::table.on(is_its_puzzle()))
    };
}

#[diesel::dsl::auto_type(no_type_alias)]
fn columns() -> _ {
    let account: <accounts::table as Table>::AllColumns = accounts::all_columns;
    let attempt: <whole::table as Table>::AllColumns = whole::all_columns;
    (
        account,
        attempt.nullable(),
        (puzzles::game, puzzles::openings).nullable(),
    )
}

/// Most calls are about the latest Attempt, which is found without a look at the Puzzles' ids.
pub(super) fn state(database: &Database, id: i64, which: Which<'_>) -> DbResult<Option<Read>> {
    let latest = match ahead::take(database, id, |it| it.latest.take()) {
        Some(latest) => latest,
        None => latest(database, id, None)?.1,
    };
    match (which, latest) {
        (Which::Latest, latest) => Ok(latest.map(|(account, attempt, _)| (account, attempt, None))),
        (Which::On(wanted), Some((_, Some(latest), _))) if latest.puzzle_id != wanted.as_str() => {
            let wanted = wanted.clone();
            database.read(move |conn| on_puzzle(conn, id, &wanted))
        }
        (Which::On(_), latest) => Ok(latest),
    }
}

/// The day on which the Session with this token was last used, and the latest Attempt.
pub(crate) fn latest(
    database: &Database,
    id: i64,
    token: Option<[u8; 32]>,
) -> DbResult<(Option<i32>, Option<Read>)> {
    #[cfg(feature = "postgres")]
    if let Some(postgres) = database.postgres() {
        return crate::one_trip::latest(postgres, id, token);
    }
    database.read(move |conn| {
        let token = token.as_ref().map_or(&[][..], |it| it);
        let day = (sessions::table
            .find((id, token))
            .select(sessions::last_use_day))
        .single_value();
        let query =
            with_attempt!(id, whole::number.eq(accounts::last_attempt)).select((day, columns()));
        let row: Option<(Option<i32>, Read)> = sql!(conn, |c| query.get_result(c).optional())?;
        Ok(row.map_or((None, None), |(day, read)| (day, Some(read))))
    })
}

fn on_puzzle(conn: &mut Conn<'_>, id: i64, wanted: &PuzzleId) -> DbResult<Option<Read>> {
    let named = diesel::alias!(puzzles as named);
    let key = named
        .filter(named.field(puzzles::id).eq(wanted.to_string()))
        .select(named.field(puzzles::key))
        .single_value();
    let query = with_attempt!(id, whole::puzzle_key.nullable().eq(key)).select(columns());
    Ok(sql!(conn, |c| query.get_result(c).optional())?)
}

pub(super) fn history(
    conn: &mut Conn<'_>,
    id: i64,
    before: u32,
    failed_only: bool,
    most: usize,
) -> DbResult<Vec<(AttemptRow, SourceRow)>> {
    let (before, most) = (i64::from(before), limit(most));
    let numbers: Vec<i64> = if failed_only {
        let failed = (review_queue::table.filter(review_queue::account_id.eq(id)))
            .filter(review_queue::attempt_number.lt(before))
            .order(review_queue::attempt_number.desc())
            .select(review_queue::attempt_number);
        sql!(conn, |c| failed.limit(most).load(c))?
    } else {
        let resolved = (attempts::table.filter(attempts::account_id.eq(id)))
            .filter(
                attempts::number
                    .lt(before)
                    .and(attempts::ending.is_not_null()),
            )
            .order(attempts::number.desc())
            .select(attempts::number);
        sql!(conn, |c| resolved.limit(most).load(c))?
    };
    let live = accounts::table.find(id).filter(is_live());
    let page = (whole::table.filter(whole::account_id.eq(id)))
        .filter(exists(live.select(accounts::id)))
        .filter(whole::number.eq_any(numbers))
        .left_join(puzzles::table.on(is_its_puzzle()))
        .order(whole::number.desc())
        .select((whole::all_columns, SOURCE.nullable()));
    Ok(sql!(conn, |c| page.load(c))?)
}

/// What the FEN of a Puzzle is like if the Player has this colour: the opponent is to move.
pub(crate) fn fen_pattern(player: Option<Color>) -> &'static str {
    player.map_or("%", |color| color.fold_wb("% b %", "% w %"))
}

pub(super) fn first_unmet(
    database: &Database,
    id: i64,
    keys: Vec<i64>,
    player: Option<Color>,
) -> DbResult<Option<PuzzleRow>> {
    if let Some(found) = ahead::take(database, id, |it| it.first_unmet(&keys, player)) {
        return Ok(found);
    }
    #[cfg(feature = "postgres")]
    if let Some(postgres) = database.postgres() {
        return crate::one_trip::first_unmet(postgres, id, &keys, fen_pattern(player));
    }
    database.read(move |conn| {
        for key in keys {
            let attempt = (attempts::table.filter(attempts::account_id.eq(id)))
                .filter(attempts::puzzle_key.eq(key))
                .select(attempts::puzzle_key);
            let unmet = (puzzles::table.find(key).filter(not(puzzles::retired)))
                .filter(not(exists(attempt)))
                .filter(not(exists(met_puzzles::table.find((id, key)))));
            let row: Option<PuzzleRow> = sql!(conn, |c| unmet.get_result(c).optional())?;
            let has_color = |it: &PuzzleRow| it.fen.contains(fen_pattern(player).trim_matches('%'));
            if let Some(row) = row.filter(has_color) {
                return Ok(Some(row));
            }
        }
        Ok(None)
    })
}
