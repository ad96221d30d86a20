//! The rules of built-in Accounts.

use std::fmt;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::SystemTime;

use tactica_port::retry;

use crate::hasher::{Hasher, has_salt, is_same};
use crate::session::{oldest_open, random};
use crate::{
    AccountId, AccountRecord, Creation, Error, Identity, LookupKey, Password, PasswordChange,
    PasswordHash, Session, SessionToken, Store, StoreError, TrialStore, UnixDay, Username,
};

/// Signs Players up, in and out, and deletes their Accounts.
///
/// Its calls block, on the store and on password hashing, and may come from any number of threads.
pub struct Accounts {
    pub(crate) store: Arc<dyn Store>,
    pub(crate) trials: Option<Arc<dyn TrialStore>>,
    pub(crate) hasher: Hasher,
    hashes_at_once: NonZeroUsize,
}

/// An Account, without its secrets.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Account {
    /// Its id.
    pub id: AccountId,
    /// The name of a built-in Account.
    pub username: Option<String>,
    /// The subject of a host's Account.
    pub subject: Option<String>,
    /// Whether it is a trial, which has neither.
    pub trial: bool,
}

impl From<AccountRecord> for Account {
    fn from(record: AccountRecord) -> Self {
        let (username, subject) = match record.identity {
            Identity::BuiltIn { username, .. } => (Some(username), None),
            Identity::Host { subject } => (None, Some(subject)),
        };
        Self {
            id: record.id,
            username,
            subject,
            trial: false,
        }
    }
}

/// An Account with a new Session.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct SignedIn {
    /// Who signed in.
    pub account: Account,
    /// The new Session's token.
    pub token: SessionToken,
}

impl fmt::Debug for Accounts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Accounts").finish_non_exhaustive()
    }
}

impl Accounts {
    /// Accounts that hash passwords on at most half of the machine's cores, and at most four.
    pub fn new(store: Arc<dyn Store>) -> Self {
        let cores = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        Self::with_hashing(
            store,
            NonZeroUsize::new((cores / 2).min(4)).unwrap_or(NonZeroUsize::MIN),
        )
    }

    /// Accounts that hash this many passwords at once, each in 19 MiB. Further calls wait.
    pub fn with_hashing(store: Arc<dyn Store>, hashes_at_once: NonZeroUsize) -> Self {
        Self {
            store,
            trials: None,
            hasher: Hasher::new(hashes_at_once.get()),
            hashes_at_once,
        }
    }

    /// How many passwords are hashed at once.
    pub fn hashes_at_once(&self) -> NonZeroUsize {
        self.hashes_at_once
    }

    /// Creates an Account and signs it in.
    ///
    /// # Errors
    /// [`Error::UsernameTaken`].
    pub fn sign_up(
        &self,
        username: &Username,
        password: &Password,
        now: SystemTime,
    ) -> Result<SignedIn, Error> {
        let key = LookupKey::of_username(username.as_str());
        if self.store.look_up(&key)?.account.is_some() {
            return Err(Error::UsernameTaken);
        }
        let identity = Identity::BuiltIn {
            username: username.to_string(),
            password: self.hasher.hash(&password.0)?,
        };
        retry(|| {
            let record = new_record(key, identity.clone(), now)?;
            let (token, session) = SessionToken::draw(record.id, now.into())?;
            match self.store.create_account(&record, None, Some(&session))? {
                Creation::Created => Ok(Some(SignedIn {
                    account: record.into(),
                    token,
                })),
                Creation::KeyTaken => Err(Error::UsernameTaken),
                Creation::IdTaken => Ok(None),
            }
        })
    }

    /// Opens a Session. Past [`MAX_SESSIONS`](crate::MAX_SESSIONS), that ends another.
    ///
    /// # Errors
    /// [`Error::BadCredentials`], after the same work for a wrong name as for a wrong password.
    pub fn sign_in(
        &self,
        username: &str,
        password: &str,
        now: SystemTime,
    ) -> Result<SignedIn, Error> {
        let id = self.find_username(username)?;
        // An unknown name reads a row too, so that it takes as long.
        let record = self.store.account(id.unwrap_or(AccountId::new(1)))?;
        let record = record.filter(|_| id.is_some());
        let stored = record.as_ref().and_then(password_of);
        let (true, Some(record), Some(stored)) =
            (self.hasher.verify(password, stored)?, &record, stored)
        else {
            return Err(Error::BadCredentials);
        };
        let (token, session) = SessionToken::draw(record.id, now.into())?;
        if !self
            .store
            .create_session(record.id, stored, &session, oldest_open(now.into()))?
        {
            return Err(Error::BadCredentials);
        }
        Ok(SignedIn {
            account: record.clone().into(),
            token,
        })
    }

    /// Finds a token's Session, which lasts 30 days from its last use. This is one read, and
    /// once a day a write.
    ///
    /// # Errors
    /// [`Error::NoSession`].
    pub fn authenticate(&self, token: &str, now: SystemTime) -> Result<Session, Error> {
        let session = Session::claimed_by(token).ok_or(Error::NoSession)?;
        let today = UnixDay::from(now);
        let last_use_day = self.store.session(session.account, &session.token)?;
        let last_use_day = last_use_day
            .filter(|&day| day >= oldest_open(today))
            .ok_or(Error::NoSession)?;
        if last_use_day < today {
            match self
                .store
                .touch_session(session.account, &session.token, today)
            {
                // A full disk must not stop reads; a later call makes up for it.
                Ok(()) | Err(StoreError::WriteFailed(_)) => {}
                Err(error) => return Err(error.into()),
            }
        }
        Ok(session)
    }

    /// Ends a Session, and with it a trial.
    pub fn sign_out(&self, session: &Session) -> Result<(), StoreError> {
        if self.delete_trial(session.account)? {
            return Ok(());
        }
        self.store.delete_session(session.account, &session.token)
    }

    /// Reads an Account.
    pub fn account(&self, id: AccountId) -> Result<Option<Account>, StoreError> {
        // In this order, a claim between the two reads does not hide the Account.
        if self.is_trial(id)? {
            return Ok(Some(Account::trial(id)));
        }
        Ok(self.store.account(id)?.map(Account::from))
    }

    /// Finds the built-in Account with this name, in any letter case.
    pub fn find_username(&self, username: &str) -> Result<Option<AccountId>, StoreError> {
        Ok(self
            .store
            .look_up(&LookupKey::of_username(username))?
            .account)
    }

    /// Checks that the Player behind a Session knows its Account's password.
    ///
    /// # Errors
    /// [`Error::BadCredentials`], or [`Error::NoSession`] if the Account is gone.
    pub fn confirm_password(&self, session: &Session, password: &str) -> Result<(), Error> {
        self.prove(password, &self.password_hash(session)?)
    }

    /// Sets a new password and ends the Account's other Sessions. Repeated in the same Session
    /// while that password stands, it succeeds and changes nothing.
    ///
    /// # Errors
    /// As [`Self::confirm_password`].
    pub fn change_password(
        &self,
        session: &Session,
        old: &str,
        new: &Password,
    ) -> Result<(), Error> {
        // The salt marks a hash as made by this Session from this old password. So a repeat is
        // known without trying `new` on every failure, which would give a thief two guesses a call.
        let salt = self.hasher.salt_from(old, &session.token.0)?;
        retry(|| {
            let stored = self.password_hash(session)?;
            if has_salt(&stored, &salt) {
                return self.prove(&new.0, &stored).map(Some);
            }
            self.prove(old, &stored)?;
            let change = PasswordChange {
                expected: Some(stored),
                // Marked, an unchanged password could not be changed again in this Session.
                new: if is_same(old, &new.0) {
                    self.hasher.hash(&new.0)?
                } else {
                    self.hasher.hash_with(&new.0, &salt)?
                },
                keep: Some(session.token),
            };
            Ok(self
                .store
                .set_password(session.account, &change)?
                .then_some(()))
        })
    }

    /// Sets a password on an operator's word, and ends all the Account's Sessions.
    ///
    /// # Errors
    /// [`Error::UnknownAccount`], or [`Error::NoPassword`] for a host's or a trial.
    pub fn set_password(&self, id: AccountId, new: &Password) -> Result<(), Error> {
        let change = PasswordChange {
            expected: None,
            new: self.hasher.hash(&new.0)?,
            keep: None,
        };
        if self.store.set_password(id, &change)? {
            return Ok(());
        }
        match self.account(id)? {
            Some(_) => Err(Error::NoPassword),
            None => Err(Error::UnknownAccount),
        }
    }

    /// Deletes an Account with every row about it. Returns false if there is none.
    ///
    /// A username is free again. Of a subject, a hash and the time stay, so that the host's
    /// older tokens cannot bring the Account back.
    pub fn delete(&self, id: AccountId, now: SystemTime) -> Result<bool, StoreError> {
        if self.delete_trial(id)? {
            return Ok(true);
        }
        let Some(record) = self.store.account(id)? else {
            return Ok(false);
        };
        let hosted = matches!(record.identity, Identity::Host { .. });
        self.store.delete_account(id, hosted.then(|| now.into()))
    }

    fn password_hash(&self, session: &Session) -> Result<PasswordHash, Error> {
        match self.store.account(session.account)? {
            Some(record) => password_of(&record).cloned().ok_or(Error::NoPassword),
            None if self.is_trial(session.account)? => Err(Error::NoPassword),
            None => Err(Error::NoSession),
        }
    }

    fn prove(&self, password: &str, stored: &PasswordHash) -> Result<(), Error> {
        let proved = self.hasher.verify(password, Some(stored))?;
        proved.then_some(()).ok_or(Error::BadCredentials)
    }
}

fn password_of(record: &AccountRecord) -> Option<&PasswordHash> {
    match &record.identity {
        Identity::BuiltIn { password, .. } => Some(password),
        Identity::Host { .. } => None,
    }
}

pub(crate) fn new_record(
    key: LookupKey,
    identity: Identity,
    now: SystemTime,
) -> Result<AccountRecord, Error> {
    Ok(AccountRecord {
        id: new_id()?,
        key,
        identity,
        create_time: now.into(),
    })
}

pub(crate) fn new_id() -> Result<AccountId, Error> {
    let id = (i64::from_be_bytes(random()?) & i64::MAX).max(1);
    Ok(AccountId::new(id))
}
