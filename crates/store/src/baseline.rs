//! The textbook design, for the benchmarks alone: SQL chooses the Puzzle, and each call commits by
//! itself. Nothing here is part of the crate's promises.

use std::sync::atomic::{AtomicU64, Ordering};

use diesel::{
    connection::SimpleConnection,
    dsl::{exists, not, sql},
    prelude::*,
    sql_types::{Bool, Double},
};
use tactica_training::{
    AccountId, Filter, Puzzle, PuzzleKey, StoreError, Theme, ThemeBits, ThemeSet,
};

use crate::{
    Database, Options,
    connection::Access,
    puzzles::puzzle_key,
    rows::PuzzleRow,
    schema::{attempts, puzzles},
};

pub(crate) static COMMITS: AtomicU64 = AtomicU64::new(0);

/// How often this process has committed to SQLite.
pub fn commits() -> u64 {
    COMMITS.load(Ordering::Relaxed)
}

/// Options under which SQLite commits once for each write.
pub fn one_commit_per_call() -> Options {
    Options {
        group_commit: false,
        ..Options::default()
    }
}

fn served(theme: Option<Theme>) -> String {
    match theme {
        None => "NOT retired".to_owned(),
        Some(theme) => format!(
            "NOT retired AND (theme_bits & {}) <> 0",
            ThemeBits::from_iter([theme]).bits()
        ),
    }
}

fn execute(database: &Database, statements: String) -> Result<(), StoreError> {
    Ok(database.run(Access::LongWrite, move |conn| {
        Ok(sql!(conn, |c| c.batch_execute(&statements))?)
    })?)
}

/// Gives the query the best index that it could have: one that holds only this Theme's Puzzles.
pub fn add_index(database: &Database, theme: Option<Theme>) -> Result<(), StoreError> {
    let name = theme.map_or("mixed", Theme::key);
    let index = format!(
        "baseline_{name} ON puzzles (difficulty, key, retired, theme_bits) WHERE {}",
        served(theme)
    );
    execute(
        database,
        format!("CREATE INDEX IF NOT EXISTS {index}; ANALYZE puzzles"),
    )
}

/// The best index that can serve any filter: by difficulty, and covering all that one asks.
pub fn add_filter_index(database: &Database) -> Result<(), StoreError> {
    let index =
        "baseline_filter ON puzzles (difficulty, key, retired, theme_bits, themes, openings)";
    execute(database, format!("CREATE INDEX IF NOT EXISTS {index}"))
}

/// A curated Theme is tested by its bit, and any other in the text.
fn passing(filter: &Filter) -> String {
    let has = |theme: Theme| match ThemeBits::from_iter([theme]).bits() {
        0 => format!("instr(' ' || themes || ' ', ' {theme} ') > 0"),
        bit => format!("(theme_bits & {bit}) <> 0"),
    };
    let any = |themes: ThemeSet| themes.iter().map(has).collect::<Vec<_>>().join(" OR ");
    let mut tests = vec!["NOT retired".to_owned()];
    tests.extend(filter.all_themes.iter().map(has));
    tests.extend((!filter.any_themes.is_empty()).then(|| format!("({})", any(filter.any_themes))));
    tests.extend(filter.no_themes.iter().map(|it| format!("NOT {}", has(it))));
    let from = |key| format!("openings <> '' AND instr(' ' || openings || ' ', ' {key} ') > 0");
    tests.extend(filter.opening.as_ref().map(from));
    tests.join(" AND ")
}

/// Gives a new Account failed Attempts on the `count` Puzzles nearest to 1500, at once.
pub fn try_nearest(
    database: &Database,
    account: AccountId,
    count: usize,
) -> Result<(), StoreError> {
    execute(
        database,
        format!(
            "INSERT INTO accounts (id, version, last_attempt) VALUES ({account}, 0, {count});
             INSERT INTO attempts
             SELECT {account}, row_number() OVER (ORDER BY key), key, id, fen, line, difficulty, deviation, themes,
                    1, 0, 'hint', NULL, 0, 1500, 350, 0.06, 0, NULL, NULL
             FROM (SELECT * FROM puzzles ORDER BY abs(difficulty - 1500), key LIMIT {count}) AS nearest;
             ANALYZE attempts"
        ),
    )
}

/// `difficulty BETWEEN … AND NOT EXISTS (attempt) ORDER BY random() LIMIT 1`, in widening windows.
pub fn choose(
    database: &Database,
    account: AccountId,
    theme: Option<Theme>,
    centre: i32,
) -> Result<Option<(PuzzleKey, Puzzle)>, StoreError> {
    let widths = (100..=5000).step_by(100).collect();
    choose_where(database, account, served(theme), centre, widths)
}

/// As [`choose`], under a filter of Themes and an opening.
pub fn choose_passing(
    database: &Database,
    account: AccountId,
    filter: &Filter,
    centre: i32,
) -> Result<Option<(PuzzleKey, Puzzle)>, StoreError> {
    // So a filter that nothing passes costs one whole scan, and not fifty.
    choose_where(database, account, passing(filter), centre, vec![100, 5000])
}

fn choose_where(
    database: &Database,
    account: AccountId,
    condition: String,
    centre: i32,
    widths: Vec<i32>,
) -> Result<Option<(PuzzleKey, Puzzle)>, StoreError> {
    Ok(database.read(move |conn| {
        for width in widths {
            let attempt = attempts::table
                .filter(attempts::account_id.eq(account.get()))
                .filter(attempts::puzzle_key.eq(puzzles::key))
                .select(attempts::puzzle_key);
            let any = puzzles::table
                .filter(puzzles::difficulty.between(centre - width, centre + width))
                .filter(sql::<Bool>(&condition))
                .filter(not(exists(attempt)))
                .order(sql::<Double>("random()"))
                .select(puzzles::key);
            if let Some(key) = sql!(conn, |c| any.first::<i64>(c).optional())? {
                let row: PuzzleRow = sql!(conn, |c| puzzles::table.find(key).get_result(c))?;
                return Ok(Some((puzzle_key(key)?, row.puzzle()?)));
            }
        }
        Ok(None)
    })?)
}
