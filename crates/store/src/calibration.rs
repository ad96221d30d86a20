//! The port of calibration. It reads in pages and writes in short transactions, so that it holds
//! no snapshot open and keeps no call waiting.

use std::{thread, time::Duration};

use diesel::{
    dsl::{not, sql},
    prelude::*,
    sql_types::{Bool, Integer, Nullable},
};
use tactica_training::{
    AccountId, Revision, StoreError,
    calibration::{CalibrationStore, Difficulty, FirstTry, UNCERTAIN_ABOVE, Uncertain},
};

use crate::{
    Database,
    connection::Conn,
    deletion::is_live,
    error::{DbResult, damaged},
    puzzles::{puzzle_key, save_counters, take_counters},
    rows::limit,
    schema::{accounts, attempts, catalogue, puzzles, trials},
};

/// Rows to a read.
const PAGE: usize = 10_000;
/// Puzzles to a transaction, and the turn that other writers then get.
const BATCH: usize = 100;
const PAUSE: Duration = Duration::from_millis(2);

const ESTIMATE: &str = "coalesce(estimate, difficulty)";
const ESTIMATE_DEVIATION: &str = "coalesce(estimate_deviation, deviation)";

impl CalibrationStore for Database {
    fn uncertain(&self) -> Result<Vec<Uncertain>, StoreError> {
        let last_key = catalogue::table.select(catalogue::last_key);
        let last_key: i64 = self.read(move |conn| Ok(sql!(conn, |c| last_key.first(c))?))?;
        let mut all = Vec::new();
        // By ranges of keys, so that no read is long where few Puzzles are uncertain.
        for after in (0..last_key).step_by(PAGE) {
            all.extend(self.read(move |conn| uncertain_after(conn, after))?);
        }
        Ok(all)
    }

    fn each_first_try(&self, visit: &mut dyn FnMut(FirstTry)) -> Result<(), StoreError> {
        let mut next = Some((i64::MIN, 0));
        while let Some(after) = next {
            let page;
            (page, next) = self.read(move |conn| first_tries_after(conn, after))?;
            page.into_iter().for_each(&mut *visit);
        }
        Ok(())
    }

    fn learn(&self, puzzles: &[Uncertain]) -> Result<usize, StoreError> {
        let mut done = 0;
        for batch in puzzles.chunks(BATCH).map(<[_]>::to_vec) {
            done += self.write(move |conn| learn(conn, &batch))?;
            thread::sleep(PAUSE);
        }
        Ok(done)
    }
}

/// The Accounts from `first` to `last` whose Attempts do not count, in order: the deleted ones,
/// and trials, which cost nothing to make.
fn left_out(conn: &mut Conn<'_>, first: i64, last: i64) -> DbResult<Vec<i64>> {
    let ids = (accounts::table.filter(accounts::id.between(first, last)))
        .filter(not(is_live()))
        .select(accounts::id);
    let trials = trials::table.filter(trials::account_id.between(first, last));
    let mut ids: Vec<i64> = sql!(conn, |c| ids
        .union(trials.select(trials::account_id))
        .load(c))?;
    ids.sort_unstable();
    Ok(ids)
}

fn uncertain_after(conn: &mut Conn<'_>, key: i64) -> DbResult<Vec<Uncertain>> {
    let page = (puzzles::table.filter(puzzles::key.between(key + 1, key + limit(PAGE))))
        .filter(not(puzzles::retired))
        .filter(sql::<Integer>(ESTIMATE_DEVIATION).gt(i32::from(UNCERTAIN_ABOVE)))
        .order(puzzles::key)
        .select((
            puzzles::key,
            puzzles::revision,
            (sql::<Integer>(ESTIMATE), sql::<Integer>(ESTIMATE_DEVIATION)),
            (puzzles::difficulty, puzzles::deviation),
        ));
    type Pair = (i32, i32);
    let difficulty = |(value, deviation): Pair| {
        DbResult::Ok(Difficulty {
            value: value.try_into().map_err(damaged)?,
            deviation: deviation.try_into().map_err(damaged)?,
        })
    };
    let rows: Vec<(i64, i64, Pair, Pair)> = sql!(conn, |c| page.load(c))?;
    (rows.into_iter())
        .map(|(key, revision, estimate, in_force)| {
            Ok(Uncertain {
                key: puzzle_key(key)?,
                revision: Revision(revision.cast_unsigned()),
                estimate: difficulty(estimate)?,
                in_force: difficulty(in_force)?,
            })
        })
        .collect()
}

/// An Attempt's Account and number.
type Place = (i64, i64);

/// Those of one page of Attempts that count, and where the next page starts.
fn first_tries_after(
    conn: &mut Conn<'_>,
    (account, number): Place,
) -> DbResult<(Vec<FirstTry>, Option<Place>)> {
    // Not a join, which PostgreSQL would expect to match few rows, and so make whole for each page.
    let difficulty = sql::<Nullable<Integer>>(
        "(SELECT now.difficulty FROM puzzles AS now WHERE now.key = attempts.puzzle_key
          AND NOT now.retired AND CASE
            WHEN attempts.fen <> '' THEN now.fen = attempts.fen AND now.line = attempts.line
            WHEN now.edition = coalesce(attempts.edition, 0) THEN true
            ELSE (SELECT was.fen = now.fen AND was.line = now.line FROM puzzle_editions AS was
                  WHERE was.puzzle_key = now.key AND was.edition = coalesce(attempts.edition, 0)) END)",
    );
    let after = format!("(account_id, number) > ({account}, {number})");
    let page = (attempts::table.filter(sql::<Bool>(&after)))
        .order((attempts::account_id, attempts::number))
        .limit(limit(PAGE))
        .select((
            (attempts::account_id, attempts::number),
            attempts::puzzle_key,
            difficulty,
            sql::<Nullable<Bool>>("ending = 'solved'"),
        ));
    let rows: Vec<(Place, i64, Option<i32>, Option<bool>)> = sql!(conn, |c| page.load(c))?;
    let Some(&(last, ..)) = rows.last() else {
        return Ok((Vec::new(), None));
    };
    let left_out = left_out(conn, account, last.0)?;

    let mut tries = Vec::with_capacity(rows.len());
    for &((account, _), key, difficulty, solved) in &rows {
        if let (Some(difficulty), Some(solved)) = (difficulty, solved)
            && left_out.binary_search(&account).is_err()
        {
            tries.push(FirstTry {
                account: AccountId::new(account),
                key: puzzle_key(key)?,
                difficulty: difficulty.try_into().map_err(damaged)?,
                solved,
            });
        }
    }
    Ok((tries, (rows.len() == PAGE).then_some(last)))
}

fn learn(conn: &mut Conn<'_>, batch: &[Uncertain]) -> DbResult<usize> {
    let mut counters = take_counters(conn)?;
    let mut done = 0;
    for learned in batch {
        counters.revision += 1;
        let unchanged = (puzzles::table.find(i64::from(learned.key.0)))
            .filter(puzzles::revision.eq(learned.revision.0.cast_signed()));
        let update = diesel::update(unchanged).set((
            puzzles::revision.eq(counters.revision),
            puzzles::difficulty.eq(i32::from(learned.in_force.value)),
            puzzles::deviation.eq(i32::from(learned.in_force.deviation)),
            puzzles::estimate.eq(i32::from(learned.estimate.value)),
            puzzles::estimate_deviation.eq(i32::from(learned.estimate.deviation)),
        ));
        done += sql!(conn, |c| update.execute(c))?;
    }
    save_counters(conn, &counters)?;
    Ok(done)
}
