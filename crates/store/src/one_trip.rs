//! The hot reads and writes on PostgreSQL, as calls of the functions that migration 0020 makes.

use diesel::{
    Queryable,
    pg::Pg,
    sql_types::{BigInt, Integer, Nullable, Record, Text},
};
use tactica_accounts::{AccountId, Lookup, LookupKey, UnixTime};
use tactica_training::Applied;

use crate::{
    ahead::{Early, Foreseen},
    attempts::{convert::SourceRow, read::Read, write::Write},
    connection::postgres::Postgres,
    error::{DbResult, damaged},
    rows::{AccountRow, AttemptRow, PuzzleRow},
    runs::tables::{RunRow, runs},
    schema::{accounts, attempts, puzzles},
};

type Maybe<Kind> = Nullable<Record<Kind>>;
/// A row's columns as a tuple, which is what a record is read as.
type Fields<Row, Kind> = <Row as Queryable<Kind, Pg>>::Row;

fn row<Kind, Row: Queryable<Kind, Pg>>(fields: Row::Row) -> DbResult<Row> {
    Row::build(fields).map_err(damaged)
}

type LatestKind = Maybe<(
    Record<accounts::SqlType>,
    Maybe<attempts::SqlType>,
    Maybe<(Text, Text)>,
)>;
type Latest = Option<(
    Fields<AccountRow, accounts::SqlType>,
    Option<Fields<AttemptRow, attempts::SqlType>>,
    SourceRow,
)>;

fn read_of(latest: Latest) -> DbResult<Option<Read>> {
    let Some((account, attempt, source)) = latest else {
        return Ok(None);
    };
    let attempt = attempt.map(row::<attempts::SqlType, _>).transpose()?;
    Ok(Some((
        row::<accounts::SqlType, _>(account)?,
        attempt,
        source,
    )))
}

type UnmetKind = Maybe<puzzles::SqlType>;
type Unmet = Option<Fields<PuzzleRow, puzzles::SqlType>>;

fn puzzle_of(unmet: Unmet) -> DbResult<Option<PuzzleRow>> {
    unmet.map(row::<puzzles::SqlType, _>).transpose()
}

type RunKind = Maybe<(
    BigInt,
    BigInt,
    Record<runs::SqlType>,
    Nullable<BigInt>,
    Nullable<Text>,
    UnmetKind,
    UnmetKind,
)>;
type RunAhead = Option<(
    i64,
    i64,
    Fields<RunRow, runs::SqlType>,
    Option<i64>,
    Option<String>,
    Unmet,
    Unmet,
)>;

fn early_run(account: i64, keys: Vec<i64>, found: RunAhead) -> DbResult<Early> {
    let Some((version, now, run, place, set_puzzle, white_moves, black_moves)) = found else {
        return Ok(Early::default());
    };
    let run: RunRow = row::<runs::SqlType, _>(run)?;
    // The opponent moves first.
    let unmet = [puzzle_of(black_moves)?, puzzle_of(white_moves)?];
    Ok(Early {
        account,
        latest: None,
        place: Some(((run.id, i64::from(run.entry_count) + 1), place)),
        set_puzzle: (run.owner_id.zip(place))
            .map(|(owner, place)| ([owner, run.set_id, place], set_puzzle)),
        unmet: run.owner_id.is_none().then_some((keys, unmet)),
        run: Some((version, now, run)),
    })
}

pub(crate) fn latest(
    postgres: &Postgres,
    account: i64,
    token: Option<[u8; 32]>,
) -> DbResult<(Option<i32>, Option<Read>)> {
    let token = token.as_ref().map(|it| &it[..]);
    let sql = "SELECT session_day($1, $2), latest_attempt($1)";
    let (day, latest) = postgres
        .select::<(Nullable<Integer>, LatestKind), (_, Latest)>(sql, &[&account, &token])?;
    Ok((day, read_of(latest)?))
}

pub(crate) fn first_unmet(
    postgres: &Postgres,
    account: i64,
    keys: &[i64],
    pattern: &str,
) -> DbResult<Option<PuzzleRow>> {
    let sql = "SELECT first_unmet($1, $2, $3)";
    puzzle_of(postgres.select::<UnmetKind, Unmet>(sql, &[&account, &keys, &pattern])?)
}

pub(crate) fn run_with_session(
    postgres: &Postgres,
    account: i64,
    token: [u8; 32],
    run: i64,
    keys: Vec<i64>,
) -> DbResult<(Option<i32>, Early)> {
    let sql = "SELECT session_day($1, $2), run_ahead($1, $3, $4)";
    let (day, found) = postgres.select::<(Nullable<Integer>, RunKind), (_, RunAhead)>(
        sql,
        &[&account, &&token[..], &run, &&keys[..]],
    )?;
    Ok((day, early_run(account, keys, found)?))
}

pub(crate) fn with_lookup(
    postgres: &Postgres,
    key: &LookupKey,
    foreseen: Foreseen,
) -> DbResult<(Lookup, Early)> {
    type With<Kind> = (Nullable<BigInt>, Nullable<BigInt>, Kind);
    type Found<T> = (Option<i64>, Option<i64>, T);
    let key = &key.0[..];
    let (account, deleted, early) = match foreseen {
        Foreseen::Attempt => {
            let sql = "SELECT account, deleted, latest_attempt(account) FROM look_up($1)";
            let (id, deleted, latest) =
                postgres.select::<With<LatestKind>, Found<Latest>>(sql, &[&key])?;
            (
                id,
                deleted,
                Early::of_attempt(id.unwrap_or(0), read_of(latest)?),
            )
        }
        Foreseen::Run { id: run, keys } => {
            let sql = "SELECT account, deleted, run_ahead(account, $2, $3) FROM look_up($1)";
            let (id, deleted, found) = postgres
                .select::<With<RunKind>, Found<RunAhead>>(sql, &[&key, &run, &&keys[..]])?;
            (id, deleted, early_run(id.unwrap_or(0), keys, found)?)
        }
    };
    let lookup = Lookup {
        account: account.map(AccountId::new),
        delete_time: deleted.map(UnixTime),
    };
    Ok((lookup, early))
}

#[rustfmt::skip]
pub(crate) fn write_attempt(postgres: &Postgres, account: i64, version: i64, write: &Write) -> DbResult<Applied> {
    match write {
        Write::Open(it) => postgres.apply("open_attempt", &[
            &account, &version, &it.number, &it.puzzle_key, &it.puzzle_id, &it.fen, &it.line,
            &it.difficulty, &it.deviation, &it.themes, &it.progress, &it.serve_time,
        ]),
        Write::Advance(number, progress) => postgres.apply("advance_attempt", &[
            &account, &version, &i64::from(*number), progress,
        ]),
        Write::Resolve(number, it) => postgres.apply("resolve_attempt", &[
            &account, &version, &i64::from(*number), &it.ending, &it.last_move, &it.rating_change,
            &it.rating, &it.rating_deviation, &it.rating_volatility, &it.resolve_time,
        ]),
    }
}
