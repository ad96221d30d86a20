//! Sessions and their tokens.

use std::fmt;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use sha2::{Digest, Sha256};

use crate::{AccountId, Error, SessionRecord, TokenHash, UnixDay};

/// Lets a secret scanner, and a server that also takes a host's tokens, know one of ours.
const PREFIX: &str = "tactica_";
const ID_BYTES: usize = 8;
const SECRET_BYTES: usize = 32;
const LIFETIME_DAYS: i32 = 30;

/// A Session's bearer token: its Account's id and 256 random bits. It never prints.
#[derive(Clone)]
pub struct SessionToken(String);

impl SessionToken {
    /// The text to hand to the Player's device. Only its hash is stored.
    pub fn expose(&self) -> &str {
        &self.0
    }

    /// Whether a bearer token is meant as a Session's, rather than a host's.
    pub fn is_built_in(bearer: &str) -> bool {
        bearer.starts_with(PREFIX)
    }

    pub(crate) fn draw(account: AccountId, today: UnixDay) -> Result<(Self, SessionRecord), Error> {
        let bytes = [&account.get().to_be_bytes()[..], &random::<SECRET_BYTES>()?].concat();
        let text = format!("{PREFIX}{}", URL_SAFE_NO_PAD.encode(&bytes));
        Ok((
            Self(text),
            SessionRecord {
                token: hash(&bytes),
                last_use_day: today,
            },
        ))
    }
}

impl fmt::Debug for SessionToken {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("SessionToken(..)")
    }
}

/// One signed-in device, as [`Accounts::authenticate`](crate::Accounts::authenticate) found it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Session {
    pub(crate) account: AccountId,
    pub(crate) token: TokenHash,
}

impl Session {
    /// Whose Session it is.
    pub fn account(&self) -> AccountId {
        self.account
    }

    /// The Session that a token claims to be.
    pub(crate) fn claimed_by(token: &str) -> Option<Self> {
        let mut bytes = [0; ID_BYTES + SECRET_BYTES];
        let length = URL_SAFE_NO_PAD
            .decode_slice(token.strip_prefix(PREFIX)?, &mut bytes)
            .ok()?;
        let account = AccountId::new(i64::from_be_bytes(*bytes.first_chunk()?));
        (length == bytes.len()).then(|| Self {
            account,
            token: hash(&bytes),
        })
    }
}

/// The earliest day of last use that leaves a Session open.
pub(crate) fn oldest_open(today: UnixDay) -> UnixDay {
    UnixDay(today.0 - LIFETIME_DAYS)
}

fn hash(bytes: &[u8]) -> TokenHash {
    TokenHash(Sha256::digest(bytes).into())
}

/// Secrets come from the system alone: no seed may ever govern them.
pub(crate) fn random<const N: usize>() -> Result<[u8; N], Error> {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).map_err(Error::crypto)?;
    Ok(bytes)
}
