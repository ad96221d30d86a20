//! Every table, once, for the jobs that must miss none: copying, and exporting and deleting an Account.

use diesel::{Table as _, connection::DefaultLoadingMode, dsl::exists, prelude::*};
use serde_json::Value;

use crate::{
    connection::{Conn, Job},
    error::{DbError, DbResult},
    review::tables as review,
    rows,
    runs::tables as run,
    schema,
    sets::{mining_tables as mining, tables as set},
    trail::tables as trail,
};

/// Rows to an insert, within SQLite's 32,766 parameters for a table of up to 32 columns.
const CHUNK: usize = 1000;

/// Writes some rows into another database, and says how many.
pub(crate) type Insert = Box<dyn Job<usize>>;

type Emit<'a> = &'a mut dyn FnMut(Insert) -> DbResult<()>;

pub(crate) type Export =
    fn(&mut Conn<'_>, i64, &mut dyn FnMut(Value) -> DbResult<()>) -> DbResult<()>;

pub(crate) struct Table {
    pub(crate) name: &'static str,
    pub(crate) has_rows: fn(&mut Conn<'_>) -> DbResult<bool>,
    /// Streams all its rows.
    pub(crate) read: fn(&mut Conn<'_>, Emit<'_>) -> DbResult<()>,
    /// For a table about Accounts, streams one Account's rows.
    pub(crate) export: Option<Export>,
}

/// `table!(path::to::table_module, Row)`, then for a table about Accounts `by` its Account's column.
macro_rules! table {
    ($($module:ident)::+, $row:ty) => {
        table!(@ $($module)::+, $row, None)
    };
    ($($module:ident)::+, $row:ty, by $account:ident) => {
        table!(@ $($module)::+, $row, table!(@export $($module)::+, $row, $account))
    };
    (@export $($module:ident)::+, $row:ty, $account:ident) => {
        Some(|conn, id, emit| {
            use $($module)::+ as this;
            let own = this::table.filter(this::$account.eq(id)).order(this::table.primary_key());
            sql!(conn, |c| own.load_iter::<$row, DefaultLoadingMode>(c)?.try_for_each(|row| {
                emit(serde_json::to_value(row?).map_err(|error| DbError::Other(error.to_string()))?)
            }))
        })
    };
    (@ $($module:ident)::+, $row:ty, $export:expr) => {{
        use $($module)::+ as this;
        Table {
            name: last(&[$(stringify!($module)),+]),
            has_rows: |conn| Ok(sql!(conn, |c| diesel::select(exists(this::table.select(this::all_columns))).get_result(c))?),
            read: |conn, emit| sql!(conn, |c| {
                let mut rows = this::table.load_iter::<$row, DefaultLoadingMode>(c)?.fuse();
                loop {
                    let chunk = rows.by_ref().take(CHUNK).collect::<Result<Vec<_>, _>>()?;
                    if chunk.is_empty() {
                        return Ok(());
                    }
                    emit(Box::new(move |target: &mut Conn<'_>| {
                        Ok(sql!(target, |t| diesel::insert_into(this::table).values(&chunk).execute(t))?)
                    }))?;
                }
            }),
            export: $export,
        }
    }};
}

const fn last(path: &[&'static str]) -> &'static str {
    path[path.len() - 1]
}

/// A table comes after those that it refers to. A test fails if one is missing here, but for
/// those that triggers fill from the others.
pub(crate) const TABLES: &[Table] = &[
    table!(schema::catalogue, rows::CatalogueRow),
    table!(schema::puzzles, rows::PuzzleRow),
    table!(schema::puzzle_editions, rows::EditionRow),
    table!(crate::jobs::jobs, crate::jobs::JobRow),
    table!(schema::accounts, rows::AccountRow, by id),
    table!(schema::identities, rows::IdentityRow, by account_id),
    table!(schema::trials, crate::trials::TrialRow, by account_id),
    table!(schema::lookups, rows::LookupRow),
    table!(schema::sessions, rows::SessionRow, by account_id),
    Table {
        export: table!(@export schema::whole_attempts, rows::AttemptRow, account_id),
        ..table!(schema::attempts, rows::AttemptRow)
    },
    table!(review::reviews, review::ReviewRow, by account_id),
    table!(schema::met_puzzles, crate::met::MetRow, by account_id),
    table!(schema::reports, crate::reports::ReportRow, by account_id),
    table!(set::sets, set::SetRow, by account_id),
    table!(set::set_puzzles, set::SetPuzzleRow, by account_id),
    table!(set::set_members, set::MemberRow, by account_id),
    table!(mining::minings, mining::MiningRow, by account_id),
    table!(mining::mining_games, mining::GameRow, by account_id),
    table!(run::runs, run::RunRow, by account_id),
    table!(run::run_places, run::PlacesRow, by account_id),
    table!(run::run_entries, run::EntryRow, by account_id),
    table!(run::set_results, run::ResultRow, by account_id),
    table!(run::daily_puzzles, run::DailyRow),
    table!(trail::mate_shards, trail::LoadedFileRow),
    table!(trail::mate_problems, trail::MateProblemRow),
    table!(trail::mate_rounds, trail::MateRoundRow, by account_id),
    table!(trail::mate_cursors, trail::MateCursorRow),
];

/// The tables in which an Account can have any number of rows, each with the rest of its primary
/// key. Deletion empties them in batches. `reviews` goes with `attempts`.
pub(crate) const LONG_TABLES: &[(&str, &str)] = &[
    ("attempts", "number"),
    ("review_queue", "due_time, attempt_number"),
    ("mate_rounds", "problem_key"),
    ("met_puzzles", "puzzle_key"),
    ("reports", "puzzle_id"),
    ("run_entries", "run_id, number"),
    ("runs", "id"),
    ("set_results", "set_id, puzzle_id"),
    ("due_counts", "queue, hours, period"),
];
