//! The training port: an Account's Attempts and its Puzzle rating.

pub(crate) mod convert;
mod extended;
pub(crate) mod read;
pub(crate) mod write;

use std::time::SystemTime;

use diesel::prelude::*;
use tactica_training::{
    AccountId, AccountState, Applied, Attempt, CatalogueChange, Change, ExtendedStore, GroupCommit,
    Puzzle, PuzzleId, PuzzleKey, Revision, Store, StoreError, Which,
};

use crate::{
    Database,
    connection::{Access, Conn},
    deletion::{DELETED, remove_rest},
    error::DbResult,
    puzzles::{changes_since, is_stored, puzzle_key},
    rows::{AccountRow, micros},
    schema::{accounts, attempts, met_puzzles},
};

impl Store for Database {
    fn extended(&self) -> Option<&dyn ExtendedStore> {
        Some(self)
    }

    fn group_commit(&self) -> Option<&dyn GroupCommit> {
        self.writer()
    }

    fn changes_since(
        &self,
        revision: Revision,
        limit: usize,
    ) -> Result<Vec<CatalogueChange>, StoreError> {
        Ok(self.run(Access::Committed, move |conn| {
            changes_since(conn, revision, limit)
        })?)
    }

    fn puzzle_exists(&self, id: &PuzzleId) -> Result<bool, StoreError> {
        let id = id.clone();
        Ok(self.read(move |conn| is_stored(conn, &id))?)
    }

    fn unseen_puzzle(
        &self,
        account: AccountId,
        key: PuzzleKey,
    ) -> Result<Option<Puzzle>, StoreError> {
        Ok(self.first_unmet(account, &[key], None)?.map(|it| it.1))
    }

    fn seen_keys(&self, account: AccountId) -> Result<Vec<PuzzleKey>, StoreError> {
        Ok(self.read(move |conn| {
            let keys = attempts::table
                .filter(attempts::account_id.eq(account.get()))
                .select(attempts::puzzle_key);
            let met = met_puzzles::table
                .filter(met_puzzles::account_id.eq(account.get()))
                .select(met_puzzles::puzzle_key);
            sql!(conn, |c| keys.union(met).load::<i64>(c))?
                .into_iter()
                .map(puzzle_key)
                .collect()
        })?)
    }

    fn enroll(&self, account: AccountId) -> Result<(), StoreError> {
        self.write(move |conn| insert_account(conn, account.get()))?;
        Ok(())
    }

    fn forget(&self, account: AccountId) -> Result<(), StoreError> {
        self.delete(account, None).map(drop)
    }

    fn read(
        &self,
        account: AccountId,
        which: Which<'_>,
    ) -> Result<Option<AccountState>, StoreError> {
        let rows = read::state(self, account.get(), which)?;
        Ok(rows
            .filter(|(account, ..)| account.version != DELETED)
            .map(|(account, attempt, source)| account.state(attempt, source))
            .transpose()?)
    }

    fn apply(
        &self,
        account: AccountId,
        version: u64,
        change: Change,
    ) -> Result<Applied, StoreError> {
        Ok(write::apply(self, account, version.cast_signed(), change)?)
    }

    fn mark_replayed(
        &self,
        account: AccountId,
        number: u32,
        time: SystemTime,
    ) -> Result<(), StoreError> {
        self.write(move |conn| {
            let attempt = attempts::table.find((account.get(), i64::from(number)));
            Ok(sql!(conn, |c| diesel::update(attempt)
                .set(attempts::last_replay_time.eq(micros(time)))
                .execute(c))?)
        })?;
        Ok(())
    }

    fn history(
        &self,
        account: AccountId,
        before: u32,
        failed_only: bool,
        limit: usize,
    ) -> Result<Vec<Attempt>, StoreError> {
        let page = move |conn: &mut Conn<'_>| {
            read::history(conn, account.get(), before, failed_only, limit)
        };
        let rows = Database::read(self, page)?;
        Ok(rows
            .into_iter()
            .map(|(row, source)| row.attempt(source))
            .collect::<DbResult<_>>()?)
    }
}

/// False if the Account exists already.
pub(crate) fn insert_account(conn: &mut Conn<'_>, id: i64) -> DbResult<bool> {
    let row = AccountRow {
        id,
        ..AccountRow::default()
    };
    let insert = diesel::insert_into(accounts::table)
        .values(&row)
        .on_conflict_do_nothing();
    // An embedder may enroll an id again whose deletion is unfinished.
    Ok(sql!(conn, |c| insert.execute(c))? == 1
        || (remove_rest(conn, id)? && sql!(conn, |c| insert.execute(c))? == 1))
}
