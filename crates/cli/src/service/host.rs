//! The flags for a host's tokens, and where their keys come from.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use anyhow::Context;
use clap::builder::NonEmptyStringValueParser;
use tactica_accounts::host::{HostTokens, KeyError, KeySource, Keys, Policy};
use ureq::http::Uri;

use super::limits::{duration, positive_duration};
use crate::fetch;

const FETCH_PATIENCE: Duration = Duration::from_secs(5);
const MAX_JWKS_BYTES: u64 = 1 << 20;

#[derive(clap::Args)]
#[command(next_help_heading = "A host's own accounts")]
#[command(group = clap::ArgGroup::new("jwt_key").requires("jwt_issuer"))]
pub(super) struct HostArgs {
    /// Take JWTs with this `iss` as bearer tokens; needs an audience and one kind of key
    #[arg(long, value_name = "ISS", env = "TACTICA_JWT_ISSUER")]
    #[arg(requires_all = ["jwt_audience", "jwt_key"], value_parser = NonEmptyStringValueParser::new())]
    jwt_issuer: Option<String>,

    /// What a token's `aud` must be or hold
    #[arg(long, value_name = "AUD", env = "TACTICA_JWT_AUDIENCE")]
    #[arg(requires = "jwt_issuer", value_parser = NonEmptyStringValueParser::new())]
    jwt_audience: Option<String>,

    /// Further values that do as well, such as a second client's id
    #[arg(long, value_name = "AUD,...", env = "TACTICA_JWT_OTHER_AUDIENCES")]
    #[arg(requires = "jwt_issuer", value_delimiter = ',', value_parser = NonEmptyStringValueParser::new())]
    jwt_other_audiences: Vec<String>,

    /// The claim to check in place of `aud`, such as `azp` or `client_id`
    #[arg(long, value_name = "CLAIM", env = "TACTICA_JWT_AUDIENCE_CLAIM")]
    #[arg(requires = "jwt_issuer", value_parser = NonEmptyStringValueParser::new())]
    jwt_audience_claim: Option<String>,

    /// The claim that marks the host's backend, such as `roles` [default: `scope` or `scp`]
    #[arg(long, value_name = "CLAIM", env = "TACTICA_JWT_ADMIN_CLAIM")]
    #[arg(requires = "jwt_issuer", value_parser = NonEmptyStringValueParser::new())]
    jwt_admin_claim: Option<String>,

    /// What that claim must be or hold [default: tactica:admin]
    #[arg(long, value_name = "VALUE", env = "TACTICA_JWT_ADMIN_VALUE")]
    #[arg(requires = "jwt_issuer", value_parser = NonEmptyStringValueParser::new())]
    jwt_admin_value: Option<String>,

    /// Where the host publishes its keys
    #[arg(
        long,
        value_name = "URL",
        env = "TACTICA_JWKS_URL",
        hide_env_values = true,
        group = "jwt_key"
    )]
    jwks_url: Option<String>,

    /// A PEM file of one or more public keys
    #[arg(
        long,
        value_name = "FILE",
        env = "TACTICA_JWT_PUBLIC_KEY",
        group = "jwt_key"
    )]
    jwt_public_key: Option<PathBuf>,

    /// A shared secret of 32 bytes or more; prefer the variable, as `ps` shows flags
    #[arg(
        long,
        value_name = "SECRET",
        env = "TACTICA_JWT_SECRET",
        hide_env_values = true
    )]
    #[arg(allow_hyphen_values = true, group = "jwt_key")]
    jwt_secret: Option<String>,

    /// A file that holds the shared secret
    #[arg(
        long,
        value_name = "FILE",
        env = "TACTICA_JWT_SECRET_FILE",
        group = "jwt_key"
    )]
    jwt_secret_file: Option<PathBuf>,

    /// How far the host's clock may differ, for `exp`, `nbf` and `iat`
    #[arg(long, value_name = "TIME", env = "TACTICA_JWT_LEEWAY", default_value = "5s", value_parser = duration)]
    jwt_leeway: Duration,

    /// How often the keys are read again, so that a withdrawn one stops working
    #[arg(long, value_name = "TIME", env = "TACTICA_JWT_KEY_REFRESH")]
    #[arg(default_value = "60s", value_parser = positive_duration)]
    pub(super) jwt_key_refresh: Duration,

    /// The least time between two readings that tokens with unknown keys cause
    #[arg(long, value_name = "TIME", env = "TACTICA_JWT_KEY_PAUSE")]
    #[arg(default_value = "5s", value_parser = positive_duration)]
    jwt_key_pause: Duration,
}

impl std::fmt::Debug for HostArgs {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("HostArgs").finish_non_exhaustive()
    }
}

impl HostArgs {
    pub(super) fn tokens(&self) -> anyhow::Result<Option<HostTokens>> {
        let (Some(issuer), Some(audience)) = (&self.jwt_issuer, &self.jwt_audience) else {
            return Ok(None);
        };
        let mut policy = Policy::new(issuer, audience);
        policy.other_audiences.clone_from(&self.jwt_other_audiences);
        if let Some(claim) = self.jwt_audience_claim.clone() {
            // Refusals name it for as long as the process lives.
            policy.audience_claim = claim.leak();
        }
        if let Some(claim) = self.jwt_admin_claim.clone() {
            policy.admin_claims = vec![claim];
        }
        if let Some(value) = self.jwt_admin_value.clone() {
            policy.admin_value = value;
        }
        policy.leeway = self.jwt_leeway;
        policy.reload_pause = self.jwt_key_pause;

        let tokens = if let Some(url) = &self.jwks_url {
            let tokens = HostTokens::new(policy, warning_of_skips(Jwks::new(url)?));
            // The host may well start after us.
            if let Err(error) = tokens.reload() {
                tracing::warn!(%error, "cannot read the host's keys yet");
            }
            return Ok(Some(tokens));
        } else if let Some(path) = self.jwt_public_key.clone() {
            HostTokens::new(
                policy,
                warning_of_skips(move || from_file(&path, Keys::from_pem)),
            )
        } else if let Some(path) = self.jwt_secret_file.clone() {
            HostTokens::new(policy, move || from_file(&path, secret_in_file))
        } else {
            let secret = self.jwt_secret.clone().unwrap_or_default();
            HostTokens::new(policy, move || Keys::from_secret(secret.as_bytes()))
        };
        tokens.reload().context("cannot read the host's keys")?;
        Ok(Some(tokens))
    }
}

/// Warns of a skipped key when it appears, not at every reading.
fn warning_of_skips(source: impl KeySource) -> impl KeySource {
    let known = Mutex::new(Vec::<String>::new());
    move || -> Result<Keys, KeyError> {
        let keys = source.load()?;
        let mut known = known.lock().unwrap_or_else(PoisonError::into_inner);
        for cause in keys.skipped().iter().filter(|it| !known.contains(it)) {
            tracing::warn!(%cause, "one of the host's keys is skipped");
        }
        *known = keys.skipped().to_vec();
        Ok(keys)
    }
}

fn from_file(path: &Path, parse: fn(&[u8]) -> Result<Keys, KeyError>) -> Result<Keys, KeyError> {
    let keys = fs::read(path)
        .map_err(KeyError::new)
        .and_then(|bytes| parse(&bytes));
    keys.map_err(|error| error.at(path.display()))
}

/// Without what an editor adds to a text. Other bytes are all the secret's.
fn secret_in_file(bytes: &[u8]) -> Result<Keys, KeyError> {
    let text = str::from_utf8(tactica_input::without_bom(bytes));
    let text = text.map(|it| it.trim_end_matches(['\r', '\n']));
    Keys::from_secret(text.map_or(bytes, str::as_bytes))
}

struct Jwks {
    agent: ureq::Agent,
    url: Uri,
}

impl Jwks {
    fn new(url: &str) -> anyhow::Result<Self> {
        let url = fetch::address(url).context("--jwks-url is not an http or https URL")?;
        let config = fetch::config(&url).timeout_global(Some(FETCH_PATIENCE));
        Ok(Self {
            agent: config.build().into(),
            url,
        })
    }
}

impl KeySource for Jwks {
    fn load(&self) -> Result<Keys, KeyError> {
        let response = self.agent.get(&self.url).call();
        let body = response.and_then(|it| {
            it.into_body()
                .with_config()
                .limit(MAX_JWKS_BYTES)
                .read_to_vec()
        });
        let keys = body
            .map_err(KeyError::new)
            .and_then(|body| Keys::from_jwks(&body));
        // The rest of the URL may hold a secret.
        let host = self.url.host().unwrap_or_default();
        keys.map_err(|error| error.at(format_args!("the JWKS at {host}")))
    }
}
