//! The rules of each kind of Run. A new mode is a new value here.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use crate::Kind;

const DAY: Duration = Duration::from_hours(24);

pub(crate) struct Rules {
    pub(crate) series: Series,
    pub(crate) clock: Clock,
    pub(crate) ends_at_miss: bool,
    pub(crate) free_skip: bool,
    /// Whether the Puzzle on the board is kept for another Run when this one is ended.
    pub(crate) hides_unfinished: bool,
}

/// Where the Puzzles come from.
pub(crate) enum Series {
    Ladder(Ladder),
    Daily,
    Set,
}

/// Ever harder Puzzles from the catalogue.
pub(crate) struct Ladder {
    pub(crate) length: u32,
    /// The highest difficulty.
    pub(crate) top: u16,
    pub(crate) one_color: bool,
}

pub(crate) enum Clock {
    None,
    /// A combo adds to it, and a miss takes from it.
    Countdown {
        time: Duration,
        miss: Duration,
    },
    /// It ends with the UTC day.
    Day,
}

const PLAIN: Rules = Rules {
    series: Series::Set,
    clock: Clock::None,
    ends_at_miss: false,
    free_skip: false,
    hides_unfinished: false,
};

impl Kind {
    pub(crate) fn rules(self) -> Rules {
        match self {
            Self::Storm => Rules {
                series: Series::Ladder(Ladder {
                    length: 140,
                    top: u16::MAX,
                    one_color: true,
                }),
                clock: Clock::Countdown {
                    time: Duration::from_secs(180),
                    miss: Duration::from_secs(10),
                },
                ..PLAIN
            },
            Self::Streak => Rules {
                series: Series::Ladder(Ladder {
                    length: 150,
                    top: 2800,
                    one_color: false,
                }),
                ends_at_miss: true,
                free_skip: true,
                ..PLAIN
            },
            Self::Daily => Rules {
                series: Series::Daily,
                clock: Clock::Day,
                ..PLAIN
            },
            Self::Set(_) => Rules {
                hides_unfinished: true,
                ..PLAIN
            },
        }
    }
}

impl Ladder {
    pub(crate) fn level(&self, index: u32) -> i32 {
        level(index).min(self.top.into())
    }
}

/// The level at a step of any ladder, below its top.
pub(crate) fn level(index: u32) -> i32 {
    800 + 20 * i32::from(u16::try_from(index).unwrap_or(u16::MAX))
}

impl Clock {
    pub(crate) fn deadline(&self, start: SystemTime) -> Option<SystemTime> {
        match self {
            Self::None => None,
            Self::Countdown { time, .. } => Some(start + *time),
            Self::Day => Some(UNIX_EPOCH + DAY * (day_of(start) + 1)),
        }
    }

    /// What the Move that makes this combo adds.
    pub(crate) fn bonus(&self, combo: u32) -> Duration {
        Duration::from_secs(match (self, combo) {
            (Self::None | Self::Day, _) => 0,
            (_, 5) => 3,
            (_, 12) => 5,
            (_, 20) => 7,
            (_, 30..) if combo.is_multiple_of(10) => 10,
            _ => 0,
        })
    }

    pub(crate) fn penalty(&self) -> Duration {
        match self {
            Self::Countdown { miss, .. } => *miss,
            Self::None | Self::Day => Duration::ZERO,
        }
    }
}

/// UTC days since 1970.
pub(crate) fn day_of(time: SystemTime) -> u32 {
    let since = time.duration_since(UNIX_EPOCH).unwrap_or_default();
    (since.as_secs() / DAY.as_secs()) as u32
}
