//! What an operator can set.

use std::fmt;
use std::num::NonZeroU32;
use std::str::FromStr;
use std::time::Duration;

use tokio::sync::Semaphore;

use crate::{CorsOrigin, Network};

/// How a server behaves. Start from [`Settings::default`]. A count of 0 is taken as 1.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Settings {
    /// Whether SignUp makes Accounts. Without it, no trial starts or is claimed either.
    pub sign_up: bool,
    /// Whether StartTrial makes trials. It also needs `Accounts::with_trials`.
    pub trials: bool,
    /// Other sites whose pages may call the service.
    pub cors_origins: Vec<CorsOrigin>,
    /// Peers whose `x-forwarded-for` names the client.
    pub trusted_proxies: Vec<Network>,
    /// `None` lifts them.
    pub rate_limits: Option<RateLimits>,
    /// The largest request message.
    pub max_message_bytes: usize,
    /// The largest file in a call that carries one.
    pub max_upload_bytes: usize,
    /// The most engine nodes that a Mining spends on one game.
    pub mining_nodes: u64,
    /// How many calls may be under way. A quarter of them may be waiting to hash a password.
    pub max_calls: usize,
    /// How many of those calls may be in the domain and the database, each on a thread.
    pub max_workers: usize,
    /// How many health watches and reflection streams may be open. They are not among the calls.
    pub max_streams: usize,
    /// How long a call may take, unless its client asks for less.
    pub call_deadline: Duration,
    /// How often a host's keys are read again; at most ten times a second.
    pub key_refresh: Duration,
    /// How long an HTTP/1.1 connection, or one that has sent no request, may be idle; from 100 ms to
    /// a day. Keep it above a proxy's own, so that the proxy closes first.
    pub idle_timeout: Duration,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            sign_up: true,
            trials: true,
            cors_origins: Vec::new(),
            trusted_proxies: Vec::new(),
            rate_limits: Some(RateLimits::default()),
            max_message_bytes: 64 * 1024,
            max_upload_bytes: 4 << 20,
            mining_nodes: tactica_mining::mistakes::Finder::NODES,
            max_calls: 1024,
            max_workers: 128,
            max_streams: 1024,
            call_deadline: Duration::from_secs(30),
            key_refresh: Duration::from_secs(60),
            idle_timeout: Duration::from_secs(120),
        }
    }
}

impl Settings {
    /// Brings values that would hang or panic the server to the nearest that work.
    pub(crate) fn bounded(mut self) -> Self {
        for count in [
            &mut self.max_calls,
            &mut self.max_workers,
            &mut self.max_streams,
        ] {
            *count = (*count).clamp(1, Semaphore::MAX_PERMITS);
        }
        self.key_refresh = self.key_refresh.max(Duration::from_millis(100));
        let (least, most) = (Duration::from_millis(100), Duration::from_secs(86_400));
        self.idle_timeout = self.idle_timeout.clamp(least, most);
        self
    }
}

/// How often one client may try. Each replica counts for itself.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct RateLimits {
    /// Sign-ups, trials and claims from one address, those for a taken name too.
    pub sign_ups_per_address: Rate,
    /// Wrong passwords from one address.
    pub failures_per_address: Rate,
    /// Wrong passwords for one name, whether or not an Account has it.
    pub failures_per_name: Rate,
    /// Right passwords from one address.
    pub sign_ins_per_address: Rate,
    /// Right passwords for one name.
    pub sign_ins_per_name: Rate,
    /// Reports that one Account sends.
    pub reports_per_account: Rate,
    /// Runs that one Account starts.
    pub runs_per_account: Rate,
    /// Puzzles that one Account adds to its Sets.
    pub added_puzzles_per_account: Rate,
    /// Games that one Account sends to be mined.
    pub mined_games_per_account: Rate,
    /// Wrong join codes from one Account.
    pub wrong_codes_per_account: Rate,
    /// Wrong join codes from one address.
    pub wrong_codes_per_address: Rate,
}

impl Default for RateLimits {
    fn default() -> Self {
        let hourly = |count| Rate {
            count,
            period: Duration::from_secs(3600),
        };
        let daily = |count| Rate {
            count,
            period: Duration::from_hours(24),
        };
        Self {
            reports_per_account: daily(const { NonZeroU32::new(100).unwrap() }),
            runs_per_account: daily(const { NonZeroU32::new(2000).unwrap() }),
            added_puzzles_per_account: daily(const { NonZeroU32::new(20_000).unwrap() }),
            mined_games_per_account: daily(const { NonZeroU32::new(400).unwrap() }),
            wrong_codes_per_account: hourly(const { NonZeroU32::new(20).unwrap() }),
            wrong_codes_per_address: hourly(const { NonZeroU32::new(200).unwrap() }),
            sign_ups_per_address: hourly(const { NonZeroU32::new(30).unwrap() }),
            failures_per_address: hourly(const { NonZeroU32::new(60).unwrap() }),
            failures_per_name: hourly(const { NonZeroU32::new(10).unwrap() }),
            sign_ins_per_address: hourly(const { NonZeroU32::new(600).unwrap() }),
            sign_ins_per_name: hourly(const { NonZeroU32::new(60).unwrap() }),
        }
    }
}

/// So many in a period, written `30/hour`. All may come at once; they are then regained evenly.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Rate {
    pub(crate) count: NonZeroU32,
    pub(crate) period: Duration,
}

/// A text is no [`Rate`].
#[derive(Debug, thiserror::Error)]
#[error("write a positive count per second, minute, hour or day, as in 30/hour")]
#[non_exhaustive]
pub struct RateError;

const PERIODS: [(&str, u64); 4] = [
    ("second", 1),
    ("minute", 60),
    ("hour", 3600),
    ("day", 86_400),
];

impl FromStr for Rate {
    type Err = RateError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (count, unit) = text.split_once('/').ok_or(RateError)?;
        let (_, seconds) = PERIODS
            .iter()
            .find(|(name, _)| *name == unit.trim())
            .ok_or(RateError)?;
        Ok(Self {
            count: count.trim().parse().map_err(|_| RateError)?,
            period: Duration::from_secs(*seconds),
        })
    }
}

impl fmt::Display for Rate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let unit = PERIODS
            .iter()
            .find(|(_, seconds)| *seconds == self.period.as_secs());
        write!(f, "{}/{}", self.count, unit.ok_or(fmt::Error)?.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_that_would_hang_or_panic_are_bounded() {
        let wild = Settings {
            max_calls: usize::MAX,
            max_workers: 0,
            key_refresh: Duration::ZERO,
            ..Settings::default()
        };
        let settings = wild.bounded();
        assert_eq!(
            (
                settings.max_calls,
                settings.max_workers,
                settings.max_streams
            ),
            (Semaphore::MAX_PERMITS, 1, 1024)
        );
        assert_eq!(settings.key_refresh, Duration::from_millis(100));
    }
}
