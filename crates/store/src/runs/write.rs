//! The one write to a Run.

use std::collections::HashSet;

use diesel::prelude::*;
use tactica_runs::Change;
use tactica_training::{AccountId, Applied, PuzzleKey};

use super::tables::{
    EntryRow, PlacesRow, ResultRow, RunRow, run_entries, run_places, runs, set_results,
};
use crate::{
    Database,
    connection::Conn,
    error::DbResult,
    met::{self, CHUNK},
    schema::met_puzzles,
    sets::hold,
};

/// A change as rows. They are made before the write, because on SQLite all writes share one thread.
pub(super) struct Write {
    run: RunRow,
    is_new: bool,
    places: Option<PlacesRow>,
    entry: Option<EntryRow>,
    result: Option<ResultRow>,
    met: Vec<PuzzleKey>,
}

impl Write {
    pub(super) fn new(database: &Database, account: AccountId, change: &Change) -> DbResult<Self> {
        let (run, entry) = (&change.run, change.entry.as_ref());
        let places = (!change.places.is_empty()).then(|| PlacesRow {
            account_id: account.get(),
            run_id: run.id.0,
            places: change
                .places
                .iter()
                .flat_map(|it| it.to_be_bytes())
                .collect(),
        });
        let mut met = change.met.clone();
        // At each start of a Set but the first, that leaves nothing to write.
        if met.len() > 1 {
            met = database.read(move |conn| unmet(conn, account.get(), met))?;
        }
        Ok(Self {
            run: RunRow::new(account, change)?,
            is_new: change.is_new,
            places,
            entry: entry
                .map(|it| EntryRow::new(account, run.id, it))
                .transpose()?,
            result: (run.set().zip(entry)).map(|(set, it)| ResultRow::new(account, set, it)),
            met,
        })
    }

    pub(super) fn save(self, database: &Database, version: i64) -> DbResult<Applied> {
        #[cfg(feature = "postgres")]
        if let Some(postgres) = database.postgres()
            && !self.is_new
            && self.places.is_none()
            && self.met.len() <= 1
        {
            return self.in_one_trip(postgres, version);
        }
        database.write(move |conn| self.apply(conn, version))
    }

    /// As [`Self::apply`], by the function of migration 0020.
    #[cfg(feature = "postgres")]
    #[rustfmt::skip]
    fn in_one_trip(&self, postgres: &crate::connection::postgres::Postgres, version: i64) -> DbResult<Applied> {
        let (run, entry, result) = (&self.run, self.entry.as_ref(), self.result.as_ref());
        postgres.apply("move_run", &[
            &run.account_id, &version, &run.id, &run.entry_count, &run.solved_count, &run.failed_count,
            &run.combo, &run.free_skip, &run.solving_time, &run.deadline, &run.end_time, &run.progress,
            &run.serve_time, &run.puzzle, &self.met.first().map(|key| i64::from(key.0)),
            &entry.map(|it| it.number), &entry.map(|it| &*it.ending),
            &entry.and_then(|it| it.last_move.as_deref()), &entry.map(|it| it.progress),
            &entry.map(|it| it.solving_time), &entry.map(|it| it.leave_time),
            &entry.and_then(|it| it.puzzle_key), &entry.map(|it| &*it.puzzle),
            &result.map(|it| &*it.puzzle_id), &result.map(|it| it.last_solved),
        ])
    }

    fn apply(&self, conn: &mut Conn<'_>, version: i64) -> DbResult<Applied> {
        let run = &self.run;
        compare_and_set!(conn, run.account_id, version);
        if !(if self.is_new {
            insert(conn, run)
        } else {
            update(conn, run)
        })? {
            return Ok(Applied::LostRace);
        }
        if let Some(row) = &self.places {
            sql!(conn, |c| diesel::insert_into(run_places::table)
                .values(row)
                .execute(c))?;
        } else if run.end_time.is_some() && run.owner_id.is_some() {
            let places = run_places::table.find((run.account_id, run.id));
            sql!(conn, |c| diesel::delete(places).execute(c))?;
        }
        if let Some(row) = &self.entry {
            sql!(conn, |c| diesel::insert_into(run_entries::table)
                .values(row)
                .execute(c))?;
        }
        if let Some(row) = &self.result {
            let key = (
                set_results::account_id,
                set_results::set_id,
                set_results::puzzle_id,
            );
            sql!(conn, |c| diesel::insert_into(set_results::table)
                .values(row)
                .on_conflict(key)
                .do_update()
                .set(set_results::last_solved.eq(row.last_solved))
                .execute(c))?;
        }
        met::meet(conn, run.account_id, &self.met)?;
        Ok(Applied::Committed)
    }
}

/// False if its Set is gone.
fn insert(conn: &mut Conn<'_>, run: &RunRow) -> DbResult<bool> {
    if let Some(owner) = run.owner_id
        && !hold(conn, owner, run.set_id)?
    {
        return Ok(false);
    }
    Ok(sql!(conn, |c| diesel::insert_into(runs::table)
        .values(run)
        .execute(c))?
        == 1)
}

/// Likewise.
fn update(conn: &mut Conn<'_>, run: &RunRow) -> DbResult<bool> {
    let update = diesel::update(runs::table.find((run.account_id, run.id))).set((
        runs::entry_count.eq(run.entry_count),
        runs::solved_count.eq(run.solved_count),
        runs::failed_count.eq(run.failed_count),
        runs::combo.eq(run.combo),
        runs::free_skip.eq(run.free_skip),
        runs::solving_time.eq(run.solving_time),
        runs::deadline.eq(run.deadline),
        runs::end_time.eq(run.end_time),
        runs::progress.eq(run.progress),
        runs::serve_time.eq(run.serve_time),
        runs::puzzle.eq(&run.puzzle),
    ));
    Ok(sql!(conn, |c| update.execute(c))? == 1)
}

fn unmet(conn: &mut Conn<'_>, account: i64, mut keys: Vec<PuzzleKey>) -> DbResult<Vec<PuzzleKey>> {
    let mut met = HashSet::new();
    for chunk in keys.chunks(CHUNK) {
        let among = met_puzzles::table
            .filter(met_puzzles::account_id.eq(account))
            .filter(met_puzzles::puzzle_key.eq_any(chunk.iter().map(|key| i64::from(key.0))))
            .select(met_puzzles::puzzle_key);
        met.extend(sql!(conn, |c| among.load::<i64>(c))?);
    }
    keys.retain(|key| !met.contains(&i64::from(key.0)));
    Ok(keys)
}
