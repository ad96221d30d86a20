//! Deleting an Account: at once for whoever asks about it, and then row by row.
//!
//! The first transaction takes its identity and Sessions, marks its row and stores a job. Short
//! ones take the rest, so that other writes get their turn. The job stays until all is gone.

mod sets;
mod wipe;

use std::{thread, time::Duration};

use diesel::{dsl::Ne, prelude::*};
use tactica_accounts::{AccountId, StoreError, UnixTime};

use crate::{
    Database,
    connection::{Conn, Job},
    error::{DbResult, damaged},
    jobs::{enqueue, jobs},
    schema::{accounts, identities, lookups, sessions},
    tables::LONG_TABLES,
};

/// The version of an Account that is being deleted. No write that was decided earlier has it.
pub(crate) const DELETED: i64 = -1;
/// Rows to a transaction.
const BATCH: usize = 500;
/// Lets the writer of another process take SQLite's lock.
const PAUSE: Duration = Duration::from_millis(2);

pub(crate) fn is_live() -> Ne<accounts::version, i64> {
    accounts::version.ne(DELETED)
}

impl Database {
    /// The kind of the jobs that stand for unfinished deletions. The target is the Account's id,
    /// for [`Self::finish_deletion`].
    pub const DELETION_JOB: &str = "deletion";

    /// The deleted Accounts of which something is still stored: their deletion is under way, or
    /// was cut short.
    pub fn unfinished_deletions(&self) -> Result<Vec<AccountId>, StoreError> {
        let own = jobs::table.filter(jobs::kind.eq(Self::DELETION_JOB));
        let targets: Vec<String> =
            self.read(move |conn| Ok(sql!(conn, |c| own.select(jobs::target).load(c))?))?;
        let id = |target: &String| Ok(AccountId::new(target.parse().map_err(damaged)?));
        targets.iter().map(id).collect()
    }

    /// Removes what is left of a deleted Account. It never touches one that was not deleted.
    ///
    /// False if a long read, such as a backup, keeps SQLite's log from being emptied. The
    /// deletion then stays unfinished, for a later call.
    pub fn finish_deletion(&self, account: AccountId) -> Result<bool, StoreError> {
        let id = account.get();
        while !self.write(move |conn| remove_some(conn, id))? {
            thread::sleep(PAUSE);
        }
        if !wipe::log(self)? {
            return Ok(false);
        }
        let job = diesel::delete(jobs::table.find((Self::DELETION_JOB, id.to_string())));
        self.write(move |conn| Ok(sql!(conn, |c| job.execute(c))?))?;
        Ok(true)
    }

    /// False if there is no such Account, or it was deleted before.
    pub(crate) fn delete(
        &self,
        account: AccountId,
        tombstone: Option<UnixTime>,
    ) -> Result<bool, StoreError> {
        self.delete_by(account, move |conn| begin(conn, account.get(), tombstone))
    }

    /// Writes `first`, which may [`begin`] the deletion, and then finishes it.
    pub(crate) fn delete_by(
        &self,
        account: AccountId,
        first: impl Job<bool>,
    ) -> Result<bool, StoreError> {
        let existed = self.write(first)?;
        if existed || self.unfinished_deletions()?.contains(&account) {
            // Any other error would promise that nothing happened.
            self.finish_deletion(account).map_err(|error| {
                let cause =
                    format!("the Account is deleted, but rows of it are left for now: {error}");
                StoreError::Unavailable(cause.into())
            })?;
        }
        Ok(existed)
    }
}

pub(crate) fn begin(conn: &mut Conn<'_>, id: i64, tombstone: Option<UnixTime>) -> DbResult<bool> {
    let mark = diesel::update(accounts::table.find(id).filter(is_live()))
        .set(accounts::version.eq(DELETED));
    if sql!(conn, |c| mark.execute(c))? == 0 {
        return Ok(false);
    }
    let identity = diesel::delete(identities::table.find(id)).returning(identities::lookup_key);
    if let Some(key) = sql!(conn, |c| identity.get_result::<Vec<u8>>(c).optional())? {
        wipe::neighbours(conn, id)?;
        let lookup = lookups::table.find(key);
        match tombstone {
            Some(time) => {
                let values = (
                    lookups::account_id.eq(None::<i64>),
                    lookups::delete_time.eq(time.0),
                );
                sql!(conn, |c| diesel::update(lookup).set(values).execute(c))?
            }
            None => sql!(conn, |c| diesel::delete(lookup).execute(c))?,
        };
    }
    let own = sessions::table.filter(sessions::account_id.eq(id));
    sql!(conn, |c| diesel::delete(own).execute(c))?;
    crate::trials::end(conn, id)?;
    sets::begin_for(conn, id)?;
    enqueue(conn, Database::DELETION_JOB.to_owned(), id.to_string())?;
    Ok(true)
}

/// Removes one batch of a deleted Account's rows, and says whether that was all.
fn remove_some(conn: &mut Conn<'_>, id: i64) -> DbResult<bool> {
    let marked = accounts::table
        .find(id)
        .filter(accounts::version.eq(DELETED));
    let lock = diesel::update(marked).set(accounts::version.eq(DELETED));
    if sql!(conn, |c| lock.execute(c))? == 0 {
        return Ok(true);
    }
    let mut left = sets::remove_some(conn, id, BATCH)?;
    for (table, key) in LONG_TABLES {
        let batch = diesel::sql_query(format!(
            "DELETE FROM {table} WHERE (account_id, {key}) IN
             (SELECT account_id, {key} FROM {table} WHERE account_id = {id} ORDER BY {key} LIMIT {left})"
        ));
        left = left.saturating_sub(sql!(conn, |c| batch.execute(c))?);
        if left == 0 {
            return Ok(false);
        }
    }
    remove_rest(conn, id)?;
    Ok(true)
}

/// Removes a deleted Account's row, and by their foreign keys all others; false if there is none.
pub(crate) fn remove_rest(conn: &mut Conn<'_>, id: i64) -> DbResult<bool> {
    let marked = accounts::table
        .find(id)
        .filter(accounts::version.eq(DELETED));
    Ok(sql!(conn, |c| diesel::delete(marked).execute(c))? == 1)
}
