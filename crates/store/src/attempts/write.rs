//! The three writes to an Attempt. PostgreSQL has each as a function of its own.

use diesel::{dsl::exists, prelude::*};
use tactica_training::{AccountId, Applied, Change};

use super::convert::Resolved;
use crate::{
    Database,
    connection::Conn,
    error::{DbError, DbResult},
    rows::AttemptRow,
    schema::{attempts, catalogue, puzzles},
    update::update,
};

/// A change as columns. They are made before the write, because on SQLite all writes share one thread.
pub(crate) enum Write {
    Open(Box<AttemptRow>),
    Advance(u32, i32),
    Resolve(u32, Resolved),
}

pub(super) fn apply(
    database: &Database,
    account: AccountId,
    version: i64,
    change: Change,
) -> DbResult<Applied> {
    let id = account.get();
    let write = match change {
        Change::Open(attempt) => Write::Open(Box::new(AttemptRow::pending(account, &attempt))),
        Change::Advance { number, progress } => {
            Write::Advance(number, progress.try_into().unwrap_or(i32::MAX))
        }
        Change::Resolve { number, resolution } => {
            Write::Resolve(number, Resolved::new(&resolution))
        }
    };
    #[cfg(feature = "postgres")]
    if let Some(postgres) = database.postgres() {
        return crate::one_trip::write_attempt(postgres, id, version, &write);
    }
    database.write(move |conn| match write {
        Write::Open(row) => open(conn, version, *row),
        Write::Advance(number, progress) => advance(conn, id, version, number, progress),
        Write::Resolve(number, resolved) => resolve(conn, id, version, number, &resolved),
    })
}

/// The row points at its Puzzle, unless a load has just changed that or older replicas may run.
fn open(conn: &mut Conn<'_>, version: i64, mut row: AttemptRow) -> DbResult<Applied> {
    compare_and_set!(
        conn,
        row.account_id,
        version,
        accounts::last_attempt.eq(row.number)
    );
    let is_due = catalogue::table.filter(catalogue::copies_until.le(row.serve_time));
    let same = (puzzles::table
        .find(row.puzzle_key)
        .filter(exists(is_due.select(catalogue::id))))
    .filter(puzzles::fen.eq(&row.fen).and(puzzles::line.eq(&row.line)))
    .filter(puzzles::themes.eq(&row.themes))
    .select(puzzles::edition);
    if let Some(edition) = sql!(conn, |c| same.get_result::<i32>(c).optional())? {
        (row.fen, row.line, row.themes) = Default::default();
        row.edition = (edition > 0).then_some(edition);
    }
    sql!(conn, |c| diesel::insert_into(attempts::table)
        .values(&row)
        .execute(c))?;
    Ok(Applied::Committed)
}

fn advance(
    conn: &mut Conn<'_>,
    id: i64,
    version: i64,
    number: u32,
    progress: i32,
) -> DbResult<Applied> {
    compare_and_set!(conn, id, version);
    let progress = attempts::progress.eq(progress);
    let advance = update(attempts::table, is_pending(id, number.into()), progress);
    was_pending(sql!(conn, |c| advance.execute(c))?, number)
}

fn resolve(
    conn: &mut Conn<'_>,
    id: i64,
    version: i64,
    number: u32,
    resolved: &Resolved,
) -> DbResult<Applied> {
    compare_and_set!(
        conn,
        id,
        version,
        accounts::rating.eq(resolved.rating),
        accounts::rating_deviation.eq(resolved.rating_deviation),
        accounts::rating_volatility.eq(resolved.rating_volatility)
    );
    let resolve = update(attempts::table, is_pending(id, number.into()), resolved);
    was_pending(sql!(conn, |c| resolve.execute(c))?, number)
}

#[diesel::dsl::auto_type(no_type_alias)]
fn is_pending(id: i64, number: i64) -> _ {
    let same_account = attempts::account_id.eq(id);
    let same = same_account.and(attempts::number.eq(number));
    same.and(attempts::ending.is_null())
}

fn was_pending(updated: usize, number: u32) -> DbResult<Applied> {
    match updated {
        0 => Err(DbError::Other(format!("Attempt {number} is not pending"))),
        _ => Ok(Applied::Committed),
    }
}
