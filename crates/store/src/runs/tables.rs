//! The tables of Runs, and their rows.

use diesel::prelude::*;
use serde::Serialize;

use crate::{
    rows::{as_json, as_seconds, as_text, as_time},
    schema::accounts,
};

diesel::table! {
    runs (account_id, id) {
        account_id -> BigInt,
        id -> BigInt,
        kind -> Text,
        set_id -> BigInt,
        owner_id -> Nullable<BigInt>,
        failed_only -> Bool,
        plays_white -> Bool,
        puzzle_count -> Integer,
        start_time -> BigInt,
        entry_count -> Integer,
        solved_count -> Integer,
        failed_count -> Integer,
        combo -> Integer,
        free_skip -> Bool,
        solving_time -> BigInt,
        deadline -> Nullable<BigInt>,
        end_time -> Nullable<BigInt>,
        progress -> Nullable<Integer>,
        serve_time -> Nullable<BigInt>,
        puzzle -> Nullable<Text>,
    }
}

diesel::table! {
    run_places (account_id, run_id) {
        account_id -> BigInt,
        run_id -> BigInt,
        places -> Binary,
    }
}

diesel::table! {
    run_entries (account_id, run_id, number) {
        account_id -> BigInt,
        run_id -> BigInt,
        number -> Integer,
        ending -> Text,
        last_move -> Nullable<Text>,
        progress -> Integer,
        solving_time -> BigInt,
        leave_time -> BigInt,
        puzzle_key -> Nullable<BigInt>,
        puzzle -> Text,
    }
}

diesel::table! {
    set_results (account_id, set_id, puzzle_id) {
        account_id -> BigInt,
        set_id -> BigInt,
        puzzle_id -> Text,
        owner_id -> BigInt,
        first_solved -> Bool,
        first_solving_time -> BigInt,
        first_leave_time -> BigInt,
        last_solved -> Bool,
    }
}

diesel::table! {
    daily_puzzles (day) {
        day -> Integer,
        puzzle_key -> Nullable<BigInt>,
        puzzle -> Text,
    }
}

diesel::allow_tables_to_appear_in_same_query!(accounts, runs);

#[derive(Queryable, Insertable, Serialize)]
#[diesel(table_name = runs, treat_none_as_default_value = false)]
pub(crate) struct RunRow {
    #[serde(skip)]
    pub(super) account_id: i64,
    #[serde(serialize_with = "as_text")]
    pub(crate) id: i64,
    pub(super) kind: String,
    #[serde(serialize_with = "as_text")]
    pub(crate) set_id: i64,
    #[serde(skip)]
    pub(crate) owner_id: Option<i64>,
    pub(super) failed_only: bool,
    pub(super) plays_white: bool,
    pub(super) puzzle_count: i32,
    #[serde(serialize_with = "as_time")]
    pub(super) start_time: i64,
    pub(crate) entry_count: i32,
    pub(super) solved_count: i32,
    pub(super) failed_count: i32,
    pub(super) combo: i32,
    pub(super) free_skip: bool,
    #[serde(serialize_with = "as_seconds")]
    pub(super) solving_time: i64,
    #[serde(serialize_with = "as_time")]
    pub(super) deadline: Option<i64>,
    #[serde(serialize_with = "as_time")]
    pub(super) end_time: Option<i64>,
    pub(super) progress: Option<i32>,
    #[serde(serialize_with = "as_time")]
    pub(super) serve_time: Option<i64>,
    /// It has yet to be solved.
    #[serde(skip)]
    pub(super) puzzle: Option<String>,
}

#[derive(Queryable, Insertable, Serialize)]
#[diesel(table_name = run_places, treat_none_as_default_value = false)]
pub(crate) struct PlacesRow {
    #[serde(skip)]
    pub(super) account_id: i64,
    #[serde(serialize_with = "as_text")]
    pub(super) run_id: i64,
    #[serde(serialize_with = "as_places")]
    pub(super) places: Vec<u8>,
}

#[derive(Queryable, Insertable, Serialize)]
#[diesel(table_name = run_entries, treat_none_as_default_value = false)]
pub(crate) struct EntryRow {
    #[serde(skip)]
    pub(super) account_id: i64,
    #[serde(serialize_with = "as_text")]
    pub(super) run_id: i64,
    pub(super) number: i32,
    pub(super) ending: String,
    pub(super) last_move: Option<String>,
    pub(super) progress: i32,
    #[serde(serialize_with = "as_seconds")]
    pub(super) solving_time: i64,
    #[serde(serialize_with = "as_time")]
    pub(super) leave_time: i64,
    #[serde(skip)]
    pub(super) puzzle_key: Option<i64>,
    #[serde(serialize_with = "as_json")]
    pub(super) puzzle: String,
}

#[derive(Queryable, Insertable, Serialize)]
#[diesel(table_name = set_results, treat_none_as_default_value = false)]
pub(crate) struct ResultRow {
    #[serde(skip)]
    pub(super) account_id: i64,
    #[serde(serialize_with = "as_text")]
    pub(super) set_id: i64,
    pub(super) puzzle_id: String,
    #[serde(skip)]
    pub(super) owner_id: i64,
    pub(super) first_solved: bool,
    #[serde(serialize_with = "as_seconds")]
    pub(super) first_solving_time: i64,
    #[serde(serialize_with = "as_time")]
    pub(super) first_leave_time: i64,
    pub(super) last_solved: bool,
}

#[derive(Queryable, Insertable)]
#[diesel(table_name = daily_puzzles, treat_none_as_default_value = false)]
pub(crate) struct DailyRow {
    pub(super) day: i32,
    pub(super) puzzle_key: Option<i64>,
    pub(super) puzzle: String,
}

pub(super) fn places(bytes: &[u8]) -> impl Iterator<Item = u32> {
    bytes.as_chunks().0.iter().copied().map(u32::from_be_bytes)
}

fn as_places<S: serde::Serializer>(bytes: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(places(bytes))
}
