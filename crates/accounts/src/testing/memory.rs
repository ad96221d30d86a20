use std::collections::{BTreeMap, HashMap};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::{
    AccountId, AccountRecord, Claim, Creation, Identity, Lookup, LookupKey, MAX_SESSIONS,
    PasswordChange, PasswordHash, SessionRecord, Store, StoreError, TokenHash, TrialStore, UnixDay,
    UnixTime,
};

/// A [`Store`] that forgets everything when it is dropped.
#[derive(Debug, Default)]
pub struct MemoryStore(Mutex<Tables>);

#[derive(Debug, Default)]
struct Tables {
    accounts: HashMap<AccountId, Entry>,
    lookups: HashMap<LookupKey, Lookup>,
    /// Each with its time of creation, and its Session.
    trials: BTreeMap<AccountId, (UnixTime, Vec<SessionRecord>)>,
}

impl Tables {
    fn sessions(&mut self, id: AccountId) -> Option<&mut Vec<SessionRecord>> {
        let of_account = self.accounts.get_mut(&id).map(|it| &mut it.sessions);
        of_account.or(self.trials.get_mut(&id).map(|it| &mut it.1))
    }
}

#[derive(Debug)]
struct Entry {
    record: AccountRecord,
    /// In the order of their opening.
    sessions: Vec<SessionRecord>,
}

impl MemoryStore {
    fn tables(&self) -> MutexGuard<'_, Tables> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Store for MemoryStore {
    fn create_account(
        &self,
        account: &AccountRecord,
        delete_time: Option<UnixTime>,
        session: Option<&SessionRecord>,
    ) -> Result<Creation, StoreError> {
        let mut tables = self.tables();
        let mut lookup = tables
            .lookups
            .get(&account.key)
            .copied()
            .unwrap_or_default();
        if lookup.account.is_some() || lookup.delete_time != delete_time {
            return Ok(Creation::KeyTaken);
        }
        if tables.sessions(account.id).is_some() {
            return Ok(Creation::IdTaken);
        }
        lookup.account = Some(account.id);
        tables.lookups.insert(account.key, lookup);
        let entry = Entry {
            record: account.clone(),
            sessions: Vec::from_iter(session.copied()),
        };
        tables.accounts.insert(account.id, entry);
        Ok(Creation::Created)
    }

    fn look_up(&self, key: &LookupKey) -> Result<Lookup, StoreError> {
        Ok(self.tables().lookups.get(key).copied().unwrap_or_default())
    }

    fn account(&self, id: AccountId) -> Result<Option<AccountRecord>, StoreError> {
        Ok(self.tables().accounts.get(&id).map(|it| it.record.clone()))
    }

    fn set_password(&self, id: AccountId, change: &PasswordChange) -> Result<bool, StoreError> {
        let mut tables = self.tables();
        let Some(entry) = tables.accounts.get_mut(&id) else {
            return Ok(false);
        };
        let Identity::BuiltIn { password, .. } = &mut entry.record.identity else {
            return Ok(false);
        };
        if change.expected.as_ref().is_some_and(|it| it != password) {
            return Ok(false);
        }
        *password = change.new.clone();
        entry.sessions.retain(|it| Some(it.token) == change.keep);
        Ok(true)
    }

    fn delete_account(
        &self,
        id: AccountId,
        tombstone: Option<UnixTime>,
    ) -> Result<bool, StoreError> {
        let mut tables = self.tables();
        let Some(entry) = tables.accounts.remove(&id) else {
            return Ok(false);
        };
        tables.lookups.remove(&entry.record.key);
        if tombstone.is_some() {
            let lookup = Lookup {
                account: None,
                delete_time: tombstone,
            };
            tables.lookups.insert(entry.record.key, lookup);
        }
        Ok(true)
    }

    fn create_session(
        &self,
        id: AccountId,
        proved: &PasswordHash,
        session: &SessionRecord,
        expired_before: UnixDay,
    ) -> Result<bool, StoreError> {
        let mut tables = self.tables();
        let Some(entry) = tables.accounts.get_mut(&id) else {
            return Ok(false);
        };
        if !matches!(&entry.record.identity, Identity::BuiltIn { password, .. } if password == proved)
        {
            return Ok(false);
        }
        let sessions = &mut entry.sessions;
        sessions.retain(|it| it.last_use_day >= expired_before);
        let idlest = (0..sessions.len()).min_by_key(|&place| sessions[place].last_use_day);
        if let Some(place) = idlest.filter(|_| sessions.len() >= MAX_SESSIONS) {
            sessions.remove(place);
        }
        sessions.push(*session);
        Ok(true)
    }

    fn session(&self, id: AccountId, token: &TokenHash) -> Result<Option<UnixDay>, StoreError> {
        let mut tables = self.tables();
        Ok(tables
            .sessions(id)
            .and_then(|it| it.iter().find(|it| it.token == *token))
            .map(|it| it.last_use_day))
    }

    fn touch_session(
        &self,
        id: AccountId,
        token: &TokenHash,
        day: UnixDay,
    ) -> Result<(), StoreError> {
        let mut tables = self.tables();
        if let Some(SessionRecord { last_use_day, .. }) = tables
            .sessions(id)
            .and_then(|it| it.iter_mut().find(|it| it.token == *token))
        {
            *last_use_day = day.max(*last_use_day);
        }
        Ok(())
    }

    fn delete_session(&self, id: AccountId, token: &TokenHash) -> Result<(), StoreError> {
        if let Some(sessions) = self.tables().sessions(id) {
            sessions.retain(|it| it.token != *token);
        }
        Ok(())
    }
}

impl TrialStore for MemoryStore {
    fn create_trial(
        &self,
        id: AccountId,
        create_time: UnixTime,
        session: &SessionRecord,
    ) -> Result<bool, StoreError> {
        let mut tables = self.tables();
        let is_free = tables.sessions(id).is_none();
        if is_free {
            tables.trials.insert(id, (create_time, vec![*session]));
        }
        Ok(is_free)
    }

    fn trial(&self, id: AccountId) -> Result<Option<UnixTime>, StoreError> {
        Ok(self.tables().trials.get(&id).map(|it| it.0))
    }

    fn claim_trial(&self, account: &AccountRecord) -> Result<Claim, StoreError> {
        let mut tables = self.tables();
        let Some((_, sessions)) = tables.trials.get(&account.id).cloned() else {
            return Ok(Claim::NoTrial);
        };
        if tables.lookups.contains_key(&account.key) {
            return Ok(Claim::KeyTaken);
        }
        tables.trials.remove(&account.id);
        tables.lookups.entry(account.key).or_default().account = Some(account.id);
        let record = account.clone();
        tables
            .accounts
            .insert(account.id, Entry { record, sessions });
        Ok(Claim::Claimed)
    }

    fn expired_trials(
        &self,
        expired_before: UnixDay,
        after: AccountId,
        most: usize,
    ) -> Result<Vec<AccountId>, StoreError> {
        let tables = self.tables();
        let expired = tables.trials.iter().filter(|(id, (_, sessions))| {
            **id > after && sessions.iter().all(|it| it.last_use_day < expired_before)
        });
        Ok(expired.map(|(id, _)| *id).take(most).collect())
    }

    fn delete_trial(&self, id: AccountId) -> Result<bool, StoreError> {
        Ok(self.tables().trials.remove(&id).is_some())
    }
}
