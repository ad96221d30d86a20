//! Trials: Accounts with no username or password, which last as long as their one Session.

use std::sync::Arc;
use std::time::SystemTime;

use tactica_port::retry;

use crate::accounts::new_id;
use crate::session::oldest_open;
use crate::{
    Account, AccountId, AccountRecord, Accounts, Error, Identity, LookupKey, Password, Session,
    SessionRecord, SessionToken, SignedIn, StoreError, UnixDay, UnixTime, Username,
};

/// Trials to a read, when the expired ones are deleted.
const PAGE: usize = 500;

/// Keeps trials, in the database of a [`Store`](crate::Store). That finds their Sessions, but
/// has no [`AccountRecord`] of one until it is claimed.
///
/// Calls block, and each is atomic and durable. `testing::trial_conformance` checks an
/// implementation.
pub trait TrialStore: Send + Sync {
    /// Stores a trial with its Session, and enrolls it as
    /// [`Store::create_account`](crate::Store::create_account) does. False if the id is taken.
    fn create_trial(
        &self,
        id: AccountId,
        create_time: UnixTime,
        session: &SessionRecord,
    ) -> Result<bool, StoreError>;

    /// When a trial was made; `None` for any other id.
    fn trial(&self, id: AccountId) -> Result<Option<UnixTime>, StoreError>;

    /// Turns the trial with this record's id into that Account. All else in it stays.
    fn claim_trial(&self, account: &AccountRecord) -> Result<Claim, StoreError>;

    /// At most `most` trials, by id from above `after`, whose Session has ended or was last used
    /// before `expired_before`.
    fn expired_trials(
        &self,
        expired_before: UnixDay,
        after: AccountId,
        most: usize,
    ) -> Result<Vec<AccountId>, StoreError>;

    /// Removes every row about a trial. False, with nothing changed, if it is no trial by then.
    fn delete_trial(&self, id: AccountId) -> Result<bool, StoreError>;
}

/// How [`TrialStore::claim_trial`] ended. Only `Claimed` changed anything.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Claim {
    /// The trial is now a built-in Account.
    Claimed,
    /// The lookup table has the key.
    KeyTaken,
    /// No trial has this id.
    NoTrial,
}

impl Accounts {
    /// Keeps trials too, in the same database.
    #[must_use]
    pub fn with_trials(mut self, store: Arc<dyn TrialStore>) -> Self {
        self.trials = Some(store);
        self
    }

    /// Creates a trial and signs it in.
    ///
    /// # Errors
    /// [`Error::NoTrials`], unless [`Self::with_trials`] gave it a store.
    pub fn start_trial(&self, now: SystemTime) -> Result<SignedIn, Error> {
        let trials = self.trials.as_ref().ok_or(Error::NoTrials)?;
        retry(|| {
            let id = new_id()?;
            let (token, session) = SessionToken::draw(id, now.into())?;
            let account = Account::trial(id);
            let created = trials.create_trial(id, now.into(), &session)?;
            Ok(created.then_some(SignedIn { account, token }))
        })
    }

    /// Gives a trial a username and a password. Its Session goes on. Repeated with the same two,
    /// it succeeds and changes nothing.
    ///
    /// # Errors
    /// [`Error::UsernameTaken`]. For an Account that is no trial, [`Error::BadCredentials`] if only
    /// the password is not its own, and else [`Error::NotATrial`].
    pub fn claim_trial(
        &self,
        session: &Session,
        username: &Username,
        password: &Password,
    ) -> Result<Account, Error> {
        let trials = self.trials.as_ref().ok_or(Error::NoTrials)?;
        let (id, key) = (session.account, LookupKey::of_username(username.as_str()));
        if let Some(create_time) = trials.trial(id)? {
            let identity = Identity::BuiltIn {
                username: username.to_string(),
                password: self.hasher.hash(&password.0)?,
            };
            let record = AccountRecord {
                id,
                key,
                identity,
                create_time,
            };
            match trials.claim_trial(&record)? {
                Claim::Claimed => return Ok(record.into()),
                Claim::KeyTaken => return Err(Error::UsernameTaken),
                Claim::NoTrial => {}
            }
        }
        let record = self.store.account(id)?.ok_or(Error::NoSession)?;
        if record.key != key {
            return Err(Error::NotATrial);
        }
        self.confirm_password(session, &password.0)?;
        Ok(record.into())
    }

    /// Deletes the trials whose Session has expired, and says how many.
    pub fn delete_expired_trials(&self, now: SystemTime) -> Result<usize, StoreError> {
        let (mut after, mut deleted) = (AccountId::new(0), 0);
        while let Some(trials) = &self.trials {
            let page = trials.expired_trials(oldest_open(now.into()), after, PAGE)?;
            for &id in &page {
                deleted += usize::from(trials.delete_trial(id)?);
                after = id;
            }
            if page.len() < PAGE {
                break;
            }
        }
        Ok(deleted)
    }

    /// Whether the Account is a trial that has not been claimed.
    pub fn is_trial(&self, id: AccountId) -> Result<bool, StoreError> {
        (self.trials.as_ref()).map_or(Ok(false), |trials| Ok(trials.trial(id)?.is_some()))
    }

    /// Deletes an Account only if it is a trial, and says whether it was.
    pub fn delete_trial(&self, id: AccountId) -> Result<bool, StoreError> {
        match &self.trials {
            Some(trials) if self.is_trial(id)? => trials.delete_trial(id),
            _ => Ok(false),
        }
    }
}

impl Account {
    pub(crate) fn trial(id: AccountId) -> Self {
        Self {
            id,
            username: None,
            subject: None,
            trial: true,
        }
    }
}
