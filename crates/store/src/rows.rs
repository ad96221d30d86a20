//! Whole rows, column for column. Those about an Account serialize as its export shows them.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use diesel::prelude::*;
use jiff::Timestamp;
use serde::{Serialize, Serializer, ser::Error as _};
use tactica_schedule::{Card, Memory};

use crate::schema::{
    accounts, attempts, catalogue, identities, lookups, puzzle_editions, puzzles, sessions,
};

#[derive(Queryable, Insertable)]
#[diesel(table_name = catalogue, treat_none_as_default_value = false)]
pub(crate) struct CatalogueRow {
    pub(crate) id: i32,
    pub(crate) revision: i64,
    pub(crate) last_key: i64,
    pub(crate) copies_until: i64,
}

#[derive(Queryable, Insertable)]
#[diesel(table_name = puzzles, treat_none_as_default_value = false)]
pub(crate) struct PuzzleRow {
    pub(crate) key: i64,
    pub(crate) id: String,
    pub(crate) revision: i64,
    pub(crate) difficulty: i32,
    pub(crate) deviation: i32,
    pub(crate) theme_bits: i32,
    pub(crate) built_in: bool,
    pub(crate) retired: bool,
    pub(crate) fen: String,
    pub(crate) line: String,
    pub(crate) themes: String,
    pub(crate) game: String,
    pub(crate) openings: String,
    pub(crate) estimate: Option<i32>,
    pub(crate) estimate_deviation: Option<i32>,
    /// A trigger raises it.
    pub(crate) edition: i32,
}

#[derive(Queryable, Insertable)]
#[diesel(table_name = puzzle_editions, treat_none_as_default_value = false)]
pub(crate) struct EditionRow {
    puzzle_key: i64,
    edition: i32,
    fen: String,
    line: String,
    themes: String,
}

#[derive(Default, Queryable, Insertable, Serialize)]
#[diesel(table_name = accounts, treat_none_as_default_value = false)]
pub(crate) struct AccountRow {
    #[serde(serialize_with = "as_text")]
    pub(crate) id: i64,
    #[serde(skip)]
    pub(crate) version: i64,
    #[serde(skip)]
    pub(crate) last_attempt: i64,
    pub(crate) rating: Option<f64>,
    pub(crate) rating_deviation: Option<f64>,
    pub(crate) rating_volatility: Option<f64>,
}

#[derive(Default, Queryable, Insertable, Serialize)]
#[diesel(table_name = attempts, treat_none_as_default_value = false)]
pub(crate) struct AttemptRow {
    #[serde(skip)]
    pub(crate) account_id: i64,
    pub(crate) number: i64,
    #[serde(skip)]
    pub(crate) puzzle_key: i64,
    pub(crate) puzzle_id: String,
    pub(crate) fen: String,
    pub(crate) line: String,
    pub(crate) difficulty: i32,
    pub(crate) deviation: i32,
    pub(crate) themes: String,
    pub(crate) progress: i32,
    #[serde(serialize_with = "as_time")]
    pub(crate) serve_time: i64,
    pub(crate) ending: Option<String>,
    pub(crate) last_move: Option<String>,
    pub(crate) rating_change: Option<i32>,
    pub(crate) rating: Option<f64>,
    pub(crate) rating_deviation: Option<f64>,
    pub(crate) rating_volatility: Option<f64>,
    #[serde(serialize_with = "as_time")]
    pub(crate) resolve_time: Option<i64>,
    #[serde(serialize_with = "as_time")]
    pub(crate) last_replay_time: Option<i64>,
    #[serde(skip)]
    pub(crate) edition: Option<i32>,
}

#[derive(Queryable, Insertable, Serialize)]
#[diesel(table_name = identities, treat_none_as_default_value = false)]
pub(crate) struct IdentityRow {
    #[serde(skip)]
    pub(crate) account_id: i64,
    #[serde(skip)]
    pub(crate) lookup_key: Vec<u8>,
    pub(crate) username: Option<String>,
    #[serde(skip)]
    pub(crate) password_hash: Option<String>,
    pub(crate) subject: Option<String>,
    #[serde(serialize_with = "seconds_as_time")]
    pub(crate) create_time: i64,
}

#[derive(Queryable, Insertable)]
#[diesel(table_name = lookups, treat_none_as_default_value = false)]
pub(crate) struct LookupRow {
    pub(crate) key: Vec<u8>,
    pub(crate) account_id: Option<i64>,
    pub(crate) delete_time: Option<i64>,
}

#[derive(Queryable, Insertable, Serialize)]
#[diesel(table_name = sessions, treat_none_as_default_value = false)]
pub(crate) struct SessionRow {
    #[serde(skip)]
    pub(crate) account_id: i64,
    #[serde(skip)]
    pub(crate) token_hash: Vec<u8>,
    #[serde(serialize_with = "day_as_time")]
    pub(crate) last_use_day: i32,
    #[serde(skip)]
    pub(crate) number: i64,
}

/// Microseconds since 1970; earlier times are stored as 1970.
pub(crate) fn micros(time: SystemTime) -> i64 {
    time.duration_since(UNIX_EPOCH)
        .map_or(0, |since| since.as_micros().try_into().unwrap_or(i64::MAX))
}

pub(crate) fn time(micros: i64) -> SystemTime {
    UNIX_EPOCH
        .checked_add(Duration::from_micros(micros.try_into().unwrap_or(0)))
        .unwrap_or(UNIX_EPOCH)
}

/// A count as a query's `LIMIT`.
pub(crate) fn limit(count: usize) -> i64 {
    count.try_into().unwrap_or(i64::MAX)
}

/// A card from its columns.
pub(crate) fn card(stability: f64, difficulty: f64, review_time: i64, due_time: i64) -> Card {
    let memory = Memory {
        stability: stability as f32,
        difficulty: difficulty as f32,
    };
    Card::from_parts(memory, time(review_time), time(due_time))
}

/// JavaScript would round a 63-bit number.
pub(crate) fn as_text<S: Serializer>(id: &i64, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(id)
}

/// Microseconds of a duration.
pub(crate) fn as_seconds<S: Serializer>(micros: &i64, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_f64(*micros as f64 / 1e6)
}

/// A column that holds JSON.
pub(crate) fn as_json<S: Serializer>(text: &str, serializer: S) -> Result<S::Ok, S::Error> {
    let value: serde_json::Value = text.parse().map_err(S::Error::custom)?;
    value.serialize(serializer)
}

/// Microseconds, or none, as RFC 3339.
pub(crate) fn as_time<S: Serializer>(
    micros: &(impl Into<Option<i64>> + Copy),
    serializer: S,
) -> Result<S::Ok, S::Error> {
    match (*micros).into() {
        Some(micros) => {
            serializer.collect_str(&Timestamp::from_microsecond(micros).map_err(S::Error::custom)?)
        }
        None => serializer.serialize_none(),
    }
}

pub(crate) fn seconds_as_time<S: Serializer>(
    seconds: &i64,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    as_time(&seconds.saturating_mul(1_000_000), serializer)
}

fn day_as_time<S: Serializer>(day: &i32, serializer: S) -> Result<S::Ok, S::Error> {
    seconds_as_time(&(i64::from(*day) * 86_400), serializer)
}
