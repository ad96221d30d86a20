//! The accounts port: identities, Sessions and the lookup table.

use diesel::prelude::*;
use tactica_accounts::{
    AccountId, AccountRecord, Creation, Identity, Lookup, LookupKey, MAX_SESSIONS, PasswordChange,
    PasswordHash, SessionRecord, Store, StoreError, TokenHash, UnixDay, UnixTime,
};

use crate::{
    Database, ahead,
    attempts::insert_account,
    connection::Conn,
    error::{DbResult, damaged},
    rows::{IdentityRow, LookupRow, SessionRow, limit},
    schema::{accounts, identities, lookups, sessions},
};

impl Database {
    /// At most `most` of the Accounts that have a username or a subject, by id, from above `after`.
    pub fn list_accounts(
        &self,
        after: AccountId,
        most: usize,
    ) -> Result<Vec<AccountRecord>, StoreError> {
        let page = identities::table
            .filter(identities::account_id.gt(after.get()))
            .order(identities::account_id)
            .limit(limit(most));
        let rows: Vec<IdentityRow> = self.read(move |conn| Ok(sql!(conn, |c| page.load(c))?))?;
        let records = (rows.into_iter()).map(|row| (AccountId::new(row.account_id), row));
        Ok((records.map(|(id, row)| row.record(id))).collect::<DbResult<_>>()?)
    }
}

impl Store for Database {
    fn create_account(
        &self,
        account: &AccountRecord,
        delete_time: Option<UnixTime>,
        session: Option<&SessionRecord>,
    ) -> Result<Creation, StoreError> {
        let (id, key, identity) = (account.id, account.key, IdentityRow::new(account));
        let session = session.copied();
        Ok(self.write(move |conn| {
            if look_up(conn, &key)?
                != (Lookup {
                    account: None,
                    delete_time,
                })
            {
                return Ok(Creation::KeyTaken);
            }
            if !insert_account(conn, id.get())? {
                return Ok(Creation::IdTaken);
            }
            if !claim(conn, &key, id, delete_time)? {
                sql!(conn, |c| diesel::delete(accounts::table.find(id.get()))
                    .execute(c))?;
                return Ok(Creation::KeyTaken);
            }
            sql!(conn, |c| diesel::insert_into(identities::table)
                .values(&identity)
                .execute(c))?;
            if let Some(session) = session {
                insert_session(conn, id, &session, 0)?;
            }
            Ok(Creation::Created)
        })?)
    }

    fn look_up(&self, key: &LookupKey) -> Result<Lookup, StoreError> {
        let key = *key;
        if let Some(lookup) = ahead::with_lookup(self, &key)? {
            return Ok(lookup);
        }
        Ok(self.read(move |conn| look_up(conn, &key))?)
    }

    fn account(&self, id: AccountId) -> Result<Option<AccountRecord>, StoreError> {
        Ok(self.read(move |conn| {
            identity(conn, id.get())?
                .map(|row| row.record(id))
                .transpose()
        })?)
    }

    fn set_password(&self, id: AccountId, change: &PasswordChange) -> Result<bool, StoreError> {
        let PasswordChange {
            expected,
            new,
            keep,
        } = change.clone();
        Ok(self.write(move |conn| {
            let Some(current) = locked_password(conn, id)? else {
                return Ok(false);
            };
            if expected.is_some_and(|expected| expected != current) {
                return Ok(false);
            }
            let password = identities::password_hash.eq(&new.0);
            sql!(conn, |c| diesel::update(identities::table.find(id.get()))
                .set(password)
                .execute(c))?;
            let kept = keep.map(|token| token.0.to_vec()).unwrap_or_default();
            let others = sessions::table
                .filter(sessions::account_id.eq(id.get()))
                .filter(sessions::token_hash.ne(kept));
            sql!(conn, |c| diesel::delete(others).execute(c))?;
            Ok(true)
        })?)
    }

    fn delete_account(
        &self,
        id: AccountId,
        tombstone: Option<UnixTime>,
    ) -> Result<bool, StoreError> {
        self.delete(id, tombstone)
    }

    fn create_session(
        &self,
        id: AccountId,
        password: &PasswordHash,
        session: &SessionRecord,
        expired_before: UnixDay,
    ) -> Result<bool, StoreError> {
        let (password, session) = (password.clone(), *session);
        Ok(self.write(move |conn| {
            if locked_password(conn, id)? != Some(password) {
                return Ok(false);
            }
            let own = sessions::table.filter(sessions::account_id.eq(id.get()));
            let staying = own
                .filter(sessions::last_use_day.ge(expired_before.0))
                .order((sessions::last_use_day.desc(), sessions::number.desc()))
                .limit(MAX_SESSIONS as i64 - 1)
                .select((sessions::token_hash, sessions::number));
            let (staying, numbers): (Vec<Vec<u8>>, Vec<i64>) =
                sql!(conn, |c| staying.load::<(Vec<u8>, i64)>(c))?
                    .into_iter()
                    .unzip();
            let ending = own.filter(sessions::token_hash.ne_all(staying));
            sql!(conn, |c| diesel::delete(ending).execute(c))?;
            let number = numbers.into_iter().max().unwrap_or(0) + 1;
            insert_session(conn, id, &session, number)?;
            Ok(true)
        })?)
    }

    fn session(&self, id: AccountId, token: &TokenHash) -> Result<Option<UnixDay>, StoreError> {
        let token = token.0;
        if let Some(day) = ahead::with_session(self, id.get(), token)? {
            return Ok(day.map(UnixDay));
        }
        Ok(self.read(move |conn| {
            let day = sessions::table
                .find((id.get(), &token[..]))
                .select(sessions::last_use_day);
            Ok(sql!(conn, |c| day.get_result(c).optional())?.map(UnixDay))
        })?)
    }

    fn touch_session(
        &self,
        id: AccountId,
        token: &TokenHash,
        day: UnixDay,
    ) -> Result<(), StoreError> {
        let token = token.0;
        self.write(move |conn| {
            let older = sessions::table
                .find((id.get(), &token[..]))
                .filter(sessions::last_use_day.lt(day.0));
            Ok(sql!(conn, |c| diesel::update(older)
                .set(sessions::last_use_day.eq(day.0))
                .execute(c))?)
        })?;
        Ok(())
    }

    fn delete_session(&self, id: AccountId, token: &TokenHash) -> Result<(), StoreError> {
        let token = token.0;
        self.write(move |conn| {
            Ok(sql!(conn, |c| diesel::delete(
                sessions::table.find((id.get(), &token[..]))
            )
            .execute(c))?)
        })?;
        Ok(())
    }
}

/// Takes the Account's row until the transaction ends; false if there is none.
///
/// Every transaction that writes several of an Account's rows starts so, and so none can deadlock.
pub(crate) fn lock_account(conn: &mut Conn<'_>, id: i64) -> DbResult<bool> {
    let lock =
        diesel::update(accounts::table.find(id)).set(accounts::version.eq(accounts::version));
    Ok(sql!(conn, |c| lock.execute(c))? == 1)
}

fn identity(conn: &mut Conn<'_>, id: i64) -> DbResult<Option<IdentityRow>> {
    Ok(sql!(conn, |c| identities::table
        .find(id)
        .get_result(c)
        .optional())?)
}

fn locked_password(conn: &mut Conn<'_>, id: AccountId) -> DbResult<Option<PasswordHash>> {
    lock_account(conn, id.get())?;
    Ok(identity(conn, id.get())?
        .and_then(|row| row.password_hash)
        .map(PasswordHash))
}

fn look_up(conn: &mut Conn<'_>, key: &LookupKey) -> DbResult<Lookup> {
    let row: Option<LookupRow> = sql!(conn, |c| lookups::table
        .find(&key.0[..])
        .get_result(c)
        .optional())?;
    Ok(row.map_or_else(Lookup::default, |row| Lookup {
        account: row.account_id.map(AccountId::new),
        delete_time: row.delete_time.map(UnixTime),
    }))
}

/// Points the key at the Account, unless a racing call has changed it.
pub(crate) fn claim(
    conn: &mut Conn<'_>,
    key: &LookupKey,
    id: AccountId,
    delete_time: Option<UnixTime>,
) -> DbResult<bool> {
    let claimed = match delete_time {
        None => {
            let row = LookupRow {
                key: key.0.to_vec(),
                account_id: Some(id.get()),
                delete_time: None,
            };
            sql!(conn, |c| diesel::insert_into(lookups::table)
                .values(&row)
                .on_conflict_do_nothing()
                .execute(c))?
        }
        Some(time) => {
            let free = lookups::table
                .find(&key.0[..])
                .filter(lookups::account_id.is_null())
                .filter(lookups::delete_time.eq(time.0));
            sql!(conn, |c| diesel::update(free)
                .set(lookups::account_id.eq(id.get()))
                .execute(c))?
        }
    };
    Ok(claimed == 1)
}

pub(crate) fn insert_session(
    conn: &mut Conn<'_>,
    id: AccountId,
    session: &SessionRecord,
    number: i64,
) -> DbResult<()> {
    let row = SessionRow {
        account_id: id.get(),
        token_hash: session.token.0.to_vec(),
        last_use_day: session.last_use_day.0,
        number,
    };
    sql!(conn, |c| diesel::insert_into(sessions::table)
        .values(&row)
        .execute(c))?;
    Ok(())
}

impl IdentityRow {
    pub(crate) fn new(account: &AccountRecord) -> Self {
        let (username, password_hash, subject) = match account.identity.clone() {
            Identity::BuiltIn { username, password } => (Some(username), Some(password.0), None),
            Identity::Host { subject } => (None, None, Some(subject)),
        };
        Self {
            account_id: account.id.get(),
            lookup_key: account.key.0.to_vec(),
            username,
            password_hash,
            subject,
            create_time: account.create_time.0,
        }
    }

    fn record(self, id: AccountId) -> DbResult<AccountRecord> {
        let unreadable = || damaged(format_args!("the identity of Account {id}"));
        let identity = match (self.username, self.password_hash, self.subject) {
            (Some(username), Some(hash), None) => Identity::BuiltIn {
                username,
                password: PasswordHash(hash),
            },
            (None, None, Some(subject)) => Identity::Host { subject },
            _ => return Err(unreadable()),
        };
        let key = LookupKey(self.lookup_key.try_into().map_err(|_| unreadable())?);
        Ok(AccountRecord {
            id,
            key,
            identity,
            create_time: UnixTime(self.create_time),
        })
    }
}
