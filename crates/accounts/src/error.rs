//! Why a call was refused.

use tactica_port::Contended;

use crate::StoreError;

/// A refusal, which changed nothing, or a failure. No text holds a password or a token.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The token is unknown or expired, or its Account has been deleted.
    #[error("the Session is unknown or has ended")]
    NoSession,
    /// The username or the password is wrong; nothing says which.
    #[error("the username or the password is wrong")]
    BadCredentials,
    /// Another Account has this username, in some letter case.
    #[error("another Account has this username")]
    UsernameTaken,
    /// No Account has this id.
    #[error("there is no such Account")]
    UnknownAccount,
    /// The Account belongs to a host's user, or is a trial.
    #[error("a trial, or a host's Account, has no password here")]
    NoPassword,
    /// The host's token is not newer than the deletion of its subject's Account.
    #[error("the token was not issued after its Account was deleted")]
    IssuedBeforeDeletion,
    /// Other calls kept creating and deleting this Account. The call can be repeated.
    #[error("too many calls are changing this Account at once")]
    Contended,
    /// The system gave no randomness, or a stored password hash is damaged.
    #[error("cannot make or check a secret: {0}")]
    Crypto(String),
    /// The store failed.
    #[error(transparent)]
    Store(#[from] StoreError),
    /// These Accounts have no store for trials.
    #[error("trials are switched off")]
    NoTrials,
    /// The Account has a username already.
    #[error("this Account is no trial")]
    NotATrial,
}

impl From<Contended> for Error {
    fn from(_: Contended) -> Self {
        Self::Contended
    }
}

impl Error {
    pub(crate) fn crypto(cause: impl ToString) -> Self {
        Self::Crypto(cause.to_string())
    }
}
