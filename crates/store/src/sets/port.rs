//! The port of Sets.

use diesel::{dsl::not, prelude::*};
use tactica_runs::{Held, PuzzleCopy, SetId, SetKey, Shelf};
use tactica_sets::{Change, Member, SetRecord, SetStore, StoredSet};
use tactica_training::{AccountId, Applied, StoreError};

use super::{
    tables::{MemberRow, SetRow, set_members, set_puzzles, sets},
    write,
};
use crate::{
    Database,
    connection::Conn,
    error::{DbResult, damaged},
    puzzles::puzzle_key,
    rows::{limit, time},
    runs::copy::from_json,
};

#[diesel::dsl::auto_type(no_type_alias)]
pub(super) fn live(owner: i64, id: i64) -> _ {
    let key: (i64, i64) = (owner, id);
    sets::table.find(key).filter(not(sets::deleted))
}

/// With the removed ones.
#[diesel::dsl::auto_type(no_type_alias)]
pub(super) fn puzzles_of(owner: i64, id: i64) -> _ {
    let own = set_puzzles::table.filter(set_puzzles::account_id.eq(owner));
    own.filter(set_puzzles::set_id.eq(id))
}

#[diesel::dsl::auto_type(no_type_alias)]
pub(super) fn members_of(owner: i64, id: i64) -> _ {
    let own = set_members::table.filter(set_members::owner_id.eq(owner));
    own.filter(set_members::set_id.eq(id))
}

/// Keeps the Set from being deleted until the transaction ends; false if it is gone.
pub(crate) fn hold(conn: &mut Conn<'_>, owner: i64, id: i64) -> DbResult<bool> {
    match conn {
        #[cfg(feature = "sqlite")]
        Conn::Sqlite(_) => exists(conn, owner, id),
        #[cfg(feature = "postgres")]
        Conn::Postgres(c) => {
            let found = live(owner, id).select(sets::id).for_share();
            Ok(found.get_result::<i64>(&mut **c).optional()?.is_some())
        }
    }
}

fn exists(conn: &mut Conn<'_>, owner: i64, id: i64) -> DbResult<bool> {
    let found = live(owner, id).select(sets::id);
    Ok(sql!(conn, |c| found.get_result::<i64>(c).optional())?.is_some())
}

fn key(owner: i64, id: i64) -> SetKey {
    SetKey {
        owner: AccountId::new(owner),
        id: SetId(id),
    }
}

fn read(conn: &mut Conn<'_>, owner: i64, id: i64) -> DbResult<Option<StoredSet>> {
    let Some(row) = sql!(conn, |c| live(owner, id).get_result::<SetRow>(c).optional())? else {
        return Ok(None);
    };
    let members: i64 = sql!(conn, |c| members_of(owner, id).count().get_result(c))?;
    Ok(Some(StoredSet {
        record: SetRecord {
            key: key(owner, id),
            title: row.title,
            description: row.description,
            request_id: row.request_id,
            join_code: row.join_code,
            due_time: row.due_time.map(time),
            create_time: time(row.create_time),
        },
        puzzle_count: row.puzzle_count as usize,
        member_count: members as usize,
    }))
}

impl Database {
    /// The Set with this id, whoever owns it. It looks through all of them, so it is for operators.
    pub fn find_any_set(&self, id: SetId) -> Result<Option<SetKey>, StoreError> {
        let named = sets::table.filter(sets::id.eq(id.0).and(not(sets::deleted)));
        let owner: Option<i64> = self.read(move |conn| {
            Ok(sql!(conn, |c| named
                .select(sets::account_id)
                .first(c)
                .optional())?)
        })?;
        Ok(owner.map(|owner| key(owner, id.0)))
    }
}

impl Shelf for Database {
    fn find_set(&self, account: AccountId, SetId(id): SetId) -> Result<Option<SetKey>, StoreError> {
        Ok(self.read(move |conn| {
            let joined =
                (set_members::table.find((account.get(), id))).select(set_members::owner_id);
            let owner = sql!(conn, |c| joined.get_result(c).optional())?.unwrap_or(account.get());
            Ok(exists(conn, owner, id)?.then(|| key(owner, id)))
        })?)
    }

    fn held(&self, set: SetKey) -> Result<Vec<Held>, StoreError> {
        let held = puzzles_of(set.owner.get(), set.id.0)
            .filter(set_puzzles::remove_time.is_null())
            .order(set_puzzles::place)
            .select((
                set_puzzles::place,
                set_puzzles::puzzle_id,
                set_puzzles::puzzle_key,
                set_puzzles::fingerprint,
            ));
        let rows: Vec<(i64, String, Option<i64>, i64)> =
            self.read(move |conn| Ok(sql!(conn, |c| held.load(c))?))?;
        let held = rows.into_iter().map(|(place, id, key, fingerprint)| {
            Ok(Held {
                place: place.try_into().map_err(damaged)?,
                id: id.parse().map_err(damaged)?,
                key: key.map(puzzle_key).transpose()?,
                fingerprint: fingerprint.cast_unsigned(),
            })
        });
        Ok(held.collect::<DbResult<_>>()?)
    }

    fn puzzle_at(&self, set: SetKey, place: u32) -> Result<Option<PuzzleCopy>, StoreError> {
        let key = (set.owner.get(), set.id.0, i64::from(place));
        let placed = set_puzzles::table.find(key).select(set_puzzles::puzzle);
        let text: Option<String> = match crate::ahead::take_set_puzzle(self, key.into()) {
            Some(text) => text,
            None => self.read(move |conn| Ok(sql!(conn, |c| placed.get_result(c).optional())?))?,
        };
        Ok(text.as_deref().map(from_json).transpose()?)
    }
}

impl SetStore for Database {
    fn set(&self, set: SetKey) -> Result<Option<StoredSet>, StoreError> {
        Ok(self.read(move |conn| read(conn, set.owner.get(), set.id.0))?)
    }

    fn sets(&self, account: AccountId) -> Result<Vec<StoredSet>, StoreError> {
        let owned = (sets::table.filter(sets::account_id.eq(account.get())))
            .select((sets::account_id, sets::id));
        let joined = (set_members::table.filter(set_members::account_id.eq(account.get())))
            .select((set_members::owner_id, set_members::set_id));
        Ok(self.read(move |conn| {
            let mut keys: Vec<(i64, i64)> = sql!(conn, |c| owned.load(c))?;
            keys.extend(sql!(conn, |c| joined.load::<(i64, i64)>(c))?);
            (keys
                .into_iter()
                .filter_map(|(owner, id)| read(conn, owner, id).transpose()))
            .collect()
        })?)
    }

    fn find_code(&self, code: &str) -> Result<Option<SetKey>, StoreError> {
        let shared = (sets::table.filter(sets::join_code.eq(code.to_owned())))
            .select((sets::account_id, sets::id));
        let found: Option<(i64, i64)> =
            self.read(move |conn| Ok(sql!(conn, |c| shared.first(c).optional())?))?;
        Ok(found.map(|(owner, id)| key(owner, id)))
    }

    fn set_puzzles(
        &self,
        set: SetKey,
        after: u32,
        most: usize,
    ) -> Result<Vec<(u32, PuzzleCopy)>, StoreError> {
        let page = puzzles_of(set.owner.get(), set.id.0)
            .filter(set_puzzles::remove_time.is_null())
            .filter(set_puzzles::place.gt(i64::from(after)))
            .order(set_puzzles::place)
            .limit(limit(most))
            .select((set_puzzles::place, set_puzzles::puzzle));
        let rows: Vec<(i64, String)> = self.read(move |conn| Ok(sql!(conn, |c| page.load(c))?))?;
        let puzzles = (rows.into_iter())
            .map(|(place, text)| Ok((place.try_into().map_err(damaged)?, from_json(&text)?)));
        Ok(puzzles.collect::<DbResult<_>>()?)
    }

    fn change_set(&self, set: SetKey, version: u64, change: Change) -> Result<Applied, StoreError> {
        let (owner, id, version) = (set.owner.get(), set.id.0, version.cast_signed());
        Ok(match change {
            Change::Save(record) => self.write(move |conn| write::save(conn, version, record))?,
            Change::Append(puzzles) => {
                let rows = write::rows(set, &puzzles)?;
                self.write(move |conn| write::append(conn, owner, id, version, rows))?
            }
            Change::Remove(places) => {
                self.write(move |conn| write::remove(conn, owner, id, version, &places))?
            }
            Change::Delete => self.delete_set(owner, id, version)?,
        })
    }

    fn members(&self, set: SetKey) -> Result<Vec<Member>, StoreError> {
        let all = members_of(set.owner.get(), set.id.0).order(set_members::number);
        let rows: Vec<MemberRow> = self.read(move |conn| Ok(sql!(conn, |c| all.load(c))?))?;
        let members = rows.into_iter().map(|row| Member {
            number: row.number.cast_unsigned(),
            account: AccountId::new(row.account_id),
            name: row.display_name,
        });
        Ok(members.collect())
    }

    fn join(
        &self,
        account: AccountId,
        version: u64,
        set: SetKey,
        name: &str,
        most: usize,
    ) -> Result<Applied, StoreError> {
        let row = MemberRow {
            account_id: account.get(),
            set_id: set.id.0,
            owner_id: set.owner.get(),
            number: 0,
            display_name: name.to_owned(),
        };
        Ok(self.write(move |conn| write::join(conn, version.cast_signed(), row, limit(most)))?)
    }

    fn leave(&self, account: AccountId, version: u64, set: SetKey) -> Result<Applied, StoreError> {
        let version = version.cast_signed();
        Ok(self.write(move |conn| {
            compare_and_set!(conn, account.get(), version);
            let membership = set_members::table.find((account.get(), set.id.0));
            sql!(conn, |c| diesel::delete(membership).execute(c))?;
            Ok(Applied::Committed)
        })?)
    }
}
