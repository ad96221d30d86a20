//! The table of Puzzle reviews, and its rows.

use diesel::prelude::*;
use serde::Serialize;

use crate::rows::as_time;

diesel::table! {
    /// Triggers give it a row for each failed Attempt.
    review_queue (account_id, due_time, attempt_number) {
        account_id -> BigInt,
        due_time -> BigInt,
        attempt_number -> BigInt,
    }
}

diesel::table! {
    reviews (account_id, attempt_number) {
        account_id -> BigInt,
        attempt_number -> BigInt,
        stability -> Double,
        difficulty -> Double,
        review_time -> BigInt,
        due_time -> BigInt,
    }
}

#[derive(Queryable, Insertable, AsChangeset, Serialize)]
#[diesel(table_name = reviews, primary_key(account_id, attempt_number))]
#[diesel(treat_none_as_default_value = false)]
pub(crate) struct ReviewRow {
    #[serde(skip)]
    pub(crate) account_id: i64,
    pub(crate) attempt_number: i64,
    pub(crate) stability: f64,
    pub(crate) difficulty: f64,
    #[serde(serialize_with = "as_time")]
    pub(crate) review_time: i64,
    #[serde(serialize_with = "as_time")]
    pub(crate) due_time: i64,
}
