//! Times as they are stored.

use std::time::SystemTime;

/// Whole seconds since 1970, in UTC.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct UnixTime(pub i64);

impl From<SystemTime> for UnixTime {
    fn from(time: SystemTime) -> Self {
        let elapsed = time
            .duration_since(SystemTime::UNIX_EPOCH)
            .unwrap_or_default();
        Self(elapsed.as_secs().try_into().unwrap_or(i64::MAX))
    }
}

/// Whole days since 1970, in UTC.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct UnixDay(pub i32);

impl From<SystemTime> for UnixDay {
    fn from(time: SystemTime) -> Self {
        Self(
            (UnixTime::from(time).0 / 86_400)
                .try_into()
                .unwrap_or(i32::MAX),
        )
    }
}
