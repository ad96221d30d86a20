//! What a token says.

use std::time::SystemTime;

use serde::Deserialize;

use super::{Policy, TokenError};
use crate::{Subject, UnixTime};

const ADMIN_SCOPE: &str = "tactica:admin";

/// What a valid token says of its bearer.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Claims {
    /// Who it is for.
    pub subject: Subject,
    /// The earliest that it can have been issued, by our clock: its `iat` less the leeway.
    pub issue_time: Option<UnixTime>,
    /// Whether its `scope` or `scp` holds `tactica:admin`.
    pub admin: bool,
    expires_at: UnixTime,
    not_before: Option<UnixTime>,
}

/// The claims as JSON has them. Times may have fractions.
#[derive(Deserialize)]
pub(super) struct Payload {
    iss: Option<String>,
    aud: Option<Texts>,
    sub: Option<serde_json::Value>,
    exp: Option<f64>,
    nbf: Option<f64>,
    iat: Option<f64>,
    scope: Option<Texts>,
    scp: Option<Texts>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Texts {
    One(String),
    Many(Vec<String>),
}

impl Texts {
    fn as_slice(&self) -> &[String] {
        match self {
            Self::One(text) => std::slice::from_ref(text),
            Self::Many(texts) => texts,
        }
    }
}

impl Claims {
    /// Checks all that does not change with time.
    pub(super) fn new(payload: &Payload, policy: &Policy) -> Result<Self, TokenError> {
        if payload.iss.as_ref() != Some(&policy.issuer) {
            return Err(TokenError::Claim("iss"));
        }
        if !payload
            .aud
            .as_ref()
            .is_some_and(|aud| aud.as_slice().contains(&policy.audience))
        {
            return Err(TokenError::Claim("aud"));
        }
        let subject = payload
            .sub
            .as_ref()
            .and_then(|sub| sub.as_str()?.parse().ok());
        let scopes = payload
            .scope
            .iter()
            .chain(&payload.scp)
            .flat_map(Texts::as_slice);
        let time = |seconds: f64| UnixTime(seconds as i64);
        let lead = policy.leeway.as_secs_f64().ceil();
        Ok(Self {
            subject: subject.ok_or(TokenError::Claim("sub"))?,
            issue_time: payload.iat.map(|iat| time(iat - lead)),
            admin: scopes
                .flat_map(|text| text.split(' '))
                .any(|scope| scope == ADMIN_SCOPE),
            expires_at: payload.exp.map(time).ok_or(TokenError::Claim("exp"))?,
            not_before: payload.nbf.map(time).max(payload.iat.map(time)),
        })
    }

    pub(super) fn valid_at(self, now: SystemTime, policy: &Policy) -> Result<Self, TokenError> {
        let now = UnixTime::from(now).0;
        let leeway = policy.leeway.as_secs().try_into().unwrap_or(i64::MAX);
        if now.saturating_sub(leeway) >= self.expires_at.0 {
            Err(TokenError::Expired)
        } else if self.not_before > Some(UnixTime(now.saturating_add(leeway))) {
            Err(TokenError::NotYetValid)
        } else {
            Ok(self)
        }
    }
}
