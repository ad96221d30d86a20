//! The port of trials.

use diesel::prelude::*;
use serde::Serialize;
use tactica_accounts::{
    AccountId, AccountRecord, Claim, SessionRecord, StoreError, TrialStore, UnixDay, UnixTime,
};

use crate::{
    Database,
    accounts::{claim, insert_session, lock_account},
    attempts::insert_account,
    connection::Conn,
    deletion,
    error::DbResult,
    rows::{IdentityRow, limit, seconds_as_time},
    schema::{identities, sessions, trials},
};

#[derive(Queryable, Insertable, Serialize)]
#[diesel(table_name = trials, treat_none_as_default_value = false)]
pub(crate) struct TrialRow {
    #[serde(skip)]
    account_id: i64,
    #[serde(serialize_with = "seconds_as_time")]
    create_time: i64,
}

impl TrialStore for Database {
    fn create_trial(
        &self,
        id: AccountId,
        create_time: UnixTime,
        session: &SessionRecord,
    ) -> Result<bool, StoreError> {
        let session = *session;
        let row = TrialRow {
            account_id: id.get(),
            create_time: create_time.0,
        };
        Ok(self.write(move |conn| {
            if !insert_account(conn, id.get())? {
                return Ok(false);
            }
            let insert = diesel::insert_into(trials::table).values(&row);
            sql!(conn, |c| insert.execute(c))?;
            insert_session(conn, id, &session, 0)?;
            Ok(true)
        })?)
    }

    fn trial(&self, id: AccountId) -> Result<Option<UnixTime>, StoreError> {
        Ok(self.read(move |conn| create_time(conn, id))?)
    }

    fn claim_trial(&self, account: &AccountRecord) -> Result<Claim, StoreError> {
        let (id, key, identity) = (account.id, account.key, IdentityRow::new(account));
        Ok(self.write(move |conn| {
            if !is_locked_trial(conn, id)? {
                return Ok(Claim::NoTrial);
            } else if !claim(conn, &key, id, None)? {
                return Ok(Claim::KeyTaken);
            }
            let insert = diesel::insert_into(identities::table).values(&identity);
            sql!(conn, |c| insert.execute(c))?;
            end(conn, id.get())?;
            Ok(Claim::Claimed)
        })?)
    }

    fn expired_trials(
        &self,
        expired_before: UnixDay,
        after: AccountId,
        most: usize,
    ) -> Result<Vec<AccountId>, StoreError> {
        // Not `EXISTS`, for which PostgreSQL may read the Sessions of all Accounts.
        let open = (sessions::table.filter(sessions::account_id.eq(trials::account_id)))
            .filter(sessions::last_use_day.ge(expired_before.0))
            .select(sessions::last_use_day);
        let page = (trials::table.filter(trials::account_id.gt(after.get())))
            .filter(open.single_value().is_null())
            .order(trials::account_id)
            .limit(limit(most))
            .select(trials::account_id);
        let ids: Vec<i64> = self.read(move |conn| Ok(sql!(conn, |c| page.load(c))?))?;
        Ok(ids.into_iter().map(AccountId::new).collect())
    }

    fn delete_trial(&self, id: AccountId) -> Result<bool, StoreError> {
        self.delete_by(id, move |conn| {
            Ok(is_locked_trial(conn, id)? && deletion::begin(conn, id.get(), None)?)
        })
    }
}

/// Makes the Account no trial any more, if it is one.
pub(crate) fn end(conn: &mut Conn<'_>, id: i64) -> DbResult<()> {
    sql!(conn, |c| diesel::delete(trials::table.find(id)).execute(c))?;
    Ok(())
}

fn is_locked_trial(conn: &mut Conn<'_>, id: AccountId) -> DbResult<bool> {
    Ok(lock_account(conn, id.get())? && create_time(conn, id)?.is_some())
}

fn create_time(conn: &mut Conn<'_>, id: AccountId) -> DbResult<Option<UnixTime>> {
    let time = trials::table.find(id.get()).select(trials::create_time);
    Ok(sql!(conn, |c| time.get_result(c).optional())?.map(UnixTime))
}
