//! The extension of the training port.

use diesel::{
    connection::DefaultLoadingMode,
    dsl::{not, sql},
    prelude::*,
    sql_types::Integer,
};
use tactica_chess::Color;
use tactica_training::{
    AccountId, Applied, ExtendedStore, Listing, Puzzle, PuzzleId, PuzzleKey, PuzzleRating,
    Revision, StoreError, Summary,
};

use super::{convert::SummaryRow, insert_account, read};
use crate::{
    Database,
    ahead::{self, Foreseen},
    connection::{Access, Conn},
    error::DbResult,
    known_themes::KnownThemes,
    met::{self, CHUNK},
    puzzles::puzzle_key,
    rows::PuzzleRow,
    schema::{accounts, catalogue, puzzles, whole_attempts as attempts},
};

impl ExtendedStore for Database {
    fn puzzle(&self, id: &PuzzleId) -> Result<Option<Puzzle>, StoreError> {
        let named = puzzles::table.filter(puzzles::id.eq(id.to_string()));
        let row: Option<PuzzleRow> =
            self.read(move |conn| Ok(sql!(conn, |c| named.get_result(c).optional())?))?;
        Ok(row.map(|row| row.puzzle()).transpose()?)
    }

    fn puzzles(&self, ids: &[PuzzleId]) -> Result<Vec<(PuzzleKey, Puzzle)>, StoreError> {
        let mut rows: Vec<PuzzleRow> = Vec::new();
        for chunk in ids.chunks(CHUNK) {
            let named =
                puzzles::table.filter(puzzles::id.eq_any(chunk.iter().map(PuzzleId::to_string)));
            rows.extend(self.read(move |conn| Ok(sql!(conn, |c| named.load::<PuzzleRow>(c))?))?);
        }
        Ok(keyed(&rows)?)
    }

    fn served(&self, keys: &[PuzzleKey]) -> Result<Vec<(PuzzleKey, Puzzle)>, StoreError> {
        let mut rows: Vec<PuzzleRow> = Vec::new();
        for chunk in keys.chunks(CHUNK) {
            let named = puzzles::table
                .filter(puzzles::key.eq_any(chunk.iter().map(|key| i64::from(key.0))))
                .filter(not(puzzles::retired));
            rows.extend(self.read(move |conn| Ok(sql!(conn, |c| named.load::<PuzzleRow>(c))?))?);
        }
        Ok(keyed(&rows)?)
    }

    fn first_unmet(
        &self,
        account: AccountId,
        keys: &[PuzzleKey],
        player: Option<Color>,
    ) -> Result<Option<(PuzzleKey, Puzzle)>, StoreError> {
        let keys = keys.iter().map(|key| key.0.into()).collect();
        let row = read::first_unmet(self, account.get(), keys, player)?;
        Ok(keyed(row.as_slice())?.pop())
    }

    fn foreseeing_attempt(&self, call: &mut dyn FnMut()) {
        ahead::during(self, Foreseen::Attempt, call);
    }

    fn meet(
        &self,
        account: AccountId,
        version: u64,
        keys: &[PuzzleKey],
    ) -> Result<Applied, StoreError> {
        let (keys, version) = (keys.to_vec(), version.cast_signed());
        Ok(self.write(move |conn| {
            compare_and_set!(conn, account.get(), version);
            met::meet(conn, account.get(), &keys)?;
            Ok(Applied::Committed)
        })?)
    }

    fn revision(&self) -> Result<Revision, StoreError> {
        let latest = catalogue::table.select(catalogue::revision);
        let latest: i64 = self.run(Access::Committed, move |conn| {
            Ok(sql!(conn, |c| latest.get_result(c))?)
        })?;
        Ok(Revision(latest.cast_unsigned()))
    }

    fn listings(
        &self,
        after: Revision,
        last: Revision,
        limit: usize,
    ) -> Result<Vec<Listing>, StoreError> {
        Ok(self.run(Access::Committed, move |conn| {
            listings(conn, after, last, limit)
        })?)
    }

    fn enroll_at(&self, account: AccountId, rating: PuzzleRating) -> Result<(), StoreError> {
        let rating = rating.exact();
        let start = diesel::update(accounts::table.find(account.get())).set((
            accounts::rating.eq(rating.value()),
            accounts::rating_deviation.eq(rating.deviation()),
            accounts::rating_volatility.eq(rating.volatility()),
        ));
        Ok(self.write(move |conn| {
            if insert_account(conn, account.get())? {
                sql!(conn, |c| start.execute(c))?;
            }
            Ok(())
        })?)
    }

    fn summaries(
        &self,
        account: AccountId,
        before: u32,
        limit: usize,
    ) -> Result<Vec<Summary>, StoreError> {
        let rows: Vec<SummaryRow> = self.read(move |conn| {
            let resolved = attempts::table
                .filter(attempts::account_id.eq(account.get()))
                .filter(attempts::number.lt(i64::from(before)))
                .filter(attempts::ending.is_not_null())
                .order(attempts::number.desc())
                .limit(limit.try_into().unwrap_or(i64::MAX));
            Ok(sql!(conn, |c| resolved
                .select(SummaryRow::as_select())
                .load(c))?)
        })?;
        Ok((rows.iter().map(SummaryRow::summary)).collect::<DbResult<_>>()?)
    }
}

fn keyed(rows: &[PuzzleRow]) -> DbResult<Vec<(PuzzleKey, Puzzle)>> {
    let keyed = |row: &PuzzleRow| Ok((puzzle_key(row.key)?, row.puzzle()?));
    rows.iter().map(keyed).collect()
}

fn listings(
    conn: &mut Conn<'_>,
    after: Revision,
    last: Revision,
    limit: usize,
) -> DbResult<Vec<Listing>> {
    // Two values in one: a start reads millions of rows, and pays by the column.
    let difficulty = sql::<Integer>("CASE WHEN retired THEN 0 ELSE difficulty END");
    let changed = puzzles::table
        .filter(puzzles::revision.gt(after.0.cast_signed()))
        .filter(puzzles::revision.le(last.0.try_into().unwrap_or(i64::MAX)))
        .order(puzzles::revision)
        .limit(limit.try_into().unwrap_or(i64::MAX))
        .select((
            puzzles::revision,
            puzzles::key,
            difficulty,
            puzzles::themes,
            puzzles::openings,
        ));
    let listing = |row: QueryResult<(i64, i64, i32, KnownThemes, String)>| {
        let (revision, key, difficulty, KnownThemes(themes), openings) = row?;
        Ok(Listing::new(
            Revision(revision.cast_unsigned()),
            puzzle_key(key)?,
            u16::try_from(difficulty).ok().filter(|&it| it > 0),
            themes,
            openings,
        ))
    };
    sql!(conn, |c| (changed.load_iter::<_, DefaultLoadingMode>(c)?)
        .map(listing)
        .collect())
}
