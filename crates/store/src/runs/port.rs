//! The port of Runs.

use diesel::prelude::*;
use tactica_runs::{
    Change, Entry, Kind, PuzzleCopy, PuzzleResult, Run, RunId, RunStore, SetId, State, Which,
};
use tactica_training::{AccountId, Applied, PuzzleKey, StoreError};

use super::{
    convert::columns,
    copy::{from_json, to_json},
    tables::{
        DailyRow, EntryRow, ResultRow, RunRow, daily_puzzles, places, run_entries, run_places,
        runs, set_results,
    },
    write::Write,
};
use crate::{
    Database,
    ahead::{self, Foreseen},
    connection::Conn,
    deletion::is_live,
    error::DbResult,
    jobs::now,
    puzzles::puzzle_key,
    rows::{limit, time},
    schema::accounts,
};

impl RunStore for Database {
    fn state(&self, account: AccountId, which: Which) -> Result<Option<State>, StoreError> {
        let is_wanted = |it: &mut (_, _, RunRow)| which == Which::Id(RunId(it.2.id));
        let found = match ahead::take(self, account.get(), |it| it.run.take_if(is_wanted)) {
            Some((version, now, row)) => Some((version, now, Some(row))),
            None => self.read(move |conn| state(conn, account.get(), which))?,
        };
        let Some((version, now, row)) = found else {
            return Ok(None);
        };
        Ok(Some(State {
            version: version.cast_unsigned(),
            now: time(now),
            run: row.as_ref().map(RunRow::run).transpose()?,
            current: row.as_ref().map_or(Ok(None), RunRow::current)?,
        }))
    }

    fn save_run(
        &self,
        account: AccountId,
        version: u64,
        change: &Change,
    ) -> Result<Applied, StoreError> {
        let write = Write::new(self, account, change)?;
        Ok(write.save(self, version.cast_signed())?)
    }

    fn foreseeing_move(&self, run: RunId, keys: &[PuzzleKey], call: &mut dyn FnMut()) {
        let keys = keys.iter().map(|key| key.0.into()).collect();
        ahead::during(self, Foreseen::Run { id: run.0, keys }, call);
    }

    fn entries(
        &self,
        account: AccountId,
        run: RunId,
        from: u32,
        most: usize,
    ) -> Result<Vec<Entry>, StoreError> {
        let page = run_entries::table
            .filter(run_entries::account_id.eq(account.get()))
            .filter(run_entries::run_id.eq(run.0))
            .filter(run_entries::number.ge(i32::try_from(from).unwrap_or(i32::MAX)))
            .order(run_entries::number)
            .limit(limit(most));
        let rows: Vec<EntryRow> = self.read(move |conn| Ok(sql!(conn, |c| page.load(c))?))?;
        Ok(rows.iter().map(EntryRow::entry).collect::<DbResult<_>>()?)
    }

    fn entry_keys(&self, account: AccountId, run: RunId) -> Result<Vec<PuzzleKey>, StoreError> {
        let own = run_entries::table
            .filter(run_entries::account_id.eq(account.get()))
            .filter(run_entries::run_id.eq(run.0))
            .select(run_entries::puzzle_key);
        let keys: Vec<Option<i64>> = self.read(move |conn| Ok(sql!(conn, |c| own.load(c))?))?;
        Ok((keys.into_iter().flatten().map(puzzle_key)).collect::<DbResult<_>>()?)
    }

    fn place(&self, account: AccountId, run: RunId, index: u32) -> Result<Option<u32>, StoreError> {
        let is_wanted = |it: &mut (_, _)| it.0 == (run.0, i64::from(index));
        if let Some((_, place)) = ahead::take(self, account.get(), |it| it.place.take_if(is_wanted))
        {
            return Ok(place.and_then(|it| it.try_into().ok()));
        }
        let all = (run_places::table.find((account.get(), run.0))).select(run_places::places);
        let all: Option<Vec<u8>> =
            self.read(move |conn| Ok(sql!(conn, |c| all.get_result(c).optional())?))?;
        Ok(all.and_then(|bytes| places(&bytes).nth(index as usize)))
    }

    fn runs(
        &self,
        account: AccountId,
        kind: Kind,
        before: RunId,
        most: usize,
    ) -> Result<Vec<Run>, StoreError> {
        let page = of_kind(account.get(), columns(kind)?)
            .filter(runs::id.lt(before.0))
            .order(runs::id.desc())
            .limit(limit(most));
        let rows: Vec<RunRow> = self.read(move |conn| Ok(sql!(conn, |c| page.load(c))?))?;
        Ok(rows.iter().map(RunRow::run).collect::<DbResult<_>>()?)
    }

    fn run_count(&self, account: AccountId, kind: Kind) -> Result<u32, StoreError> {
        let count = of_kind(account.get(), columns(kind)?).count();
        let count: i64 = self.read(move |conn| Ok(sql!(conn, |c| count.get_result(c))?))?;
        Ok(count.try_into().unwrap_or(u32::MAX))
    }

    fn best_run(&self, account: AccountId, kind: Kind) -> Result<Option<Run>, StoreError> {
        let ranked = of_kind(account.get(), columns(kind)?)
            .filter(runs::end_time.is_not_null())
            .order((runs::solved_count.desc(), runs::solving_time, runs::id));
        let row: Option<RunRow> =
            self.read(move |conn| Ok(sql!(conn, |c| ranked.first(c).optional())?))?;
        Ok(row.as_ref().map(RunRow::run).transpose()?)
    }

    fn results(&self, account: AccountId, set: SetId) -> Result<Vec<PuzzleResult>, StoreError> {
        let own = set_results::table
            .filter(set_results::account_id.eq(account.get()))
            .filter(set_results::set_id.eq(set.0));
        let rows: Vec<ResultRow> = self.read(move |conn| Ok(sql!(conn, |c| own.load(c))?))?;
        Ok(rows
            .iter()
            .map(ResultRow::result)
            .collect::<DbResult<_>>()?)
    }

    fn daily(&self, day: u32) -> Result<Option<PuzzleCopy>, StoreError> {
        let fixed = (daily_puzzles::table.find(day.cast_signed())).select(daily_puzzles::puzzle);
        let text: Option<String> =
            self.read(move |conn| Ok(sql!(conn, |c| fixed.get_result(c).optional())?))?;
        Ok(text.as_deref().map(from_json).transpose()?)
    }

    fn daily_keys(&self) -> Result<Vec<PuzzleKey>, StoreError> {
        let all = daily_puzzles::table.select(daily_puzzles::puzzle_key);
        let keys: Vec<Option<i64>> = self.read(move |conn| Ok(sql!(conn, |c| all.load(c))?))?;
        Ok((keys.into_iter().flatten().map(puzzle_key)).collect::<DbResult<_>>()?)
    }

    fn offer_daily(&self, day: u32, puzzle: &PuzzleCopy) -> Result<(), StoreError> {
        let row = DailyRow {
            day: day.cast_signed(),
            puzzle_key: puzzle.key.map(|key| key.0.into()),
            puzzle: to_json(puzzle)?,
        };
        self.write(move |conn| {
            let insert = diesel::insert_into(daily_puzzles::table).values(&row);
            Ok(sql!(conn, |c| insert.on_conflict_do_nothing().execute(c))?)
        })?;
        Ok(())
    }
}

#[diesel::dsl::auto_type(no_type_alias)]
fn of_kind(account: i64, columns: (&'static str, i64)) -> _ {
    let kind: &'static str = columns.0;
    let set: i64 = columns.1;
    let own = runs::table.filter(runs::account_id.eq(account));
    own.filter(runs::kind.eq(kind)).filter(runs::set_id.eq(set))
}

/// The version, the time and the Run. A Move needs one query for them.
fn state(
    conn: &mut Conn<'_>,
    id: i64,
    which: Which,
) -> DbResult<Option<(i64, i64, Option<RunRow>)>> {
    let with_run =
        |conn: &mut Conn<'_>, run: i64| -> DbResult<Option<(i64, i64, Option<RunRow>)>> {
            let query = (accounts::table.find(id).filter(is_live()))
                .left_join(runs::table.on(runs::account_id.eq(accounts::id).and(runs::id.eq(run))))
                .select((accounts::version, now(conn), runs::all_columns.nullable()));
            Ok(sql!(conn, |c| query.get_result(c).optional())?)
        };
    let kind = match which {
        Which::Id(run) => return with_run(conn, run.0),
        Which::Latest(kind) => columns(kind)?,
    };
    // The Run that was read is the latest if it still is afterwards.
    let mut run = 0;
    loop {
        let state = with_run(conn, run)?;
        let latest = of_kind(id, kind).order(runs::id.desc()).select(runs::id);
        match sql!(conn, |c| latest.first::<i64>(c).optional())?.unwrap_or(0) {
            same if same == run => return Ok(state),
            later => run = later,
        }
    }
}
