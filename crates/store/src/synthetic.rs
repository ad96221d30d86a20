//! Accounts with long pasts, made at once, for the benchmarks and the tests. Nothing here is
//! part of the crate's promises.

use std::time::SystemTime;

use diesel::connection::SimpleConnection;
use tactica_training::{AccountId, StoreError, calibration::FirstTry};

use crate::{Database, connection::Access, rows::micros};

/// Makes new Accounts whose Attempts are these, which come Account by Account. No load may have
/// changed their Puzzles.
pub fn add_attempts(database: &Database, tries: &[FirstTry]) -> Result<(), StoreError> {
    let mut statements = String::new();
    for own in tries.chunk_by(|a, b| a.account == b.account) {
        let (account, count) = (own[0].account, own.len());
        let row = |(it, number): (&FirstTry, u32)| {
            let ending = if it.solved { "solved" } else { "hint" };
            format!("({number},{},'{ending}')", it.key.0)
        };
        let rows = Vec::from_iter(own.iter().zip(1..).map(row)).join(",");
        statements += &format!(
            "INSERT INTO accounts (id, version, last_attempt) VALUES ({account}, 0, {count});
             INSERT INTO attempts (account_id, number, puzzle_key, puzzle_id, fen, line, difficulty, deviation, themes,
                 progress, serve_time, ending, rating_change, rating, rating_deviation, rating_volatility, resolve_time)
             SELECT {account}, column1, key, id, '', '', difficulty, deviation, '',
                 1, 0, column3, 0, 1500, 350, 0.06, 0
             FROM (VALUES {rows}) AS own CROSS JOIN puzzles WHERE key = column2;"
        );
    }
    Ok(database.run(Access::LongWrite, move |conn| {
        Ok(sql!(conn, |c| c.batch_execute(&statements))?)
    })?)
}

/// Runs [`long_past_sql`].
pub fn add_long_past(
    database: &Database,
    account: AccountId,
    rows: u32,
    now: SystemTime,
) -> Result<(), StoreError> {
    // As the migration would set them.
    let statements = format!(
        "{} INSERT INTO mate_cursors SELECT account_id, plies, 3, max(problem_key)
         FROM mate_rounds WHERE account_id = {account} GROUP BY account_id, plies",
        long_past_sql(account, rows, now)
    );
    Ok(database.run(Access::LongWrite, move |conn| {
        Ok(sql!(conn, |c| c.batch_execute(&statements))?)
    })?)
}

/// Gives an Account `rows` failed Attempts and as many missed Rounds, spread over the year before
/// `now`, with Puzzles and problems of their own. Nine in ten of each are due.
///
/// The newest hundredth of the Rounds are at depth 3, where no problem is left and none is due.
/// Depth 1 has 1,000 unseen problems. The statements fit every release's tables.
pub fn long_past_sql(account: AccountId, rows: u32, now: SystemTime) -> String {
    const YEAR: i64 = 365 * 86_400_000_000;
    const FEN: &str = "6k1/p4ppp/8/8/8/8/5PPP/4R1K1 b - - 0 1";
    let mate_in_1 = r#"{"id":"one","fen":"3k5/9/9/9/9/9/9/9/R8/4K4 w - - 0 1","plies":1,"line":["a1d1"],"credit":"original"}"#;
    let mate_in_3 = r#"{"id":"three","fen":"9/3k5/9/9/9/9/9/9/R8/1R2K4 w - - 0 1","plies":3,"line":["a1a8","d8d9","b0b9"],"credit":"original"}"#;
    let each = |last: u32| {
        format!(
            "FROM (WITH RECURSIVE s(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM s WHERE n < {last})
                   SELECT CAST(n AS BIGINT) AS n, n + 1000000 AS key FROM s) AS s"
        )
    };
    let (own, problems) = (each(rows), each(rows + 1000));
    let time = format!("{} + n * {}", micros(now) - YEAR, YEAR / i64::from(rows));
    let deep = format!("n > {} AND n <= {rows}", rows - rows / 100);
    let due =
        format!("{time} + CASE WHEN n % 11 = 0 OR {deep} THEN 2 * {YEAR} ELSE 72000000000 END");
    format!(
        "INSERT INTO accounts (id, version, last_attempt) VALUES ({account}, 0, {rows})
         ON CONFLICT (id) DO UPDATE SET last_attempt = {rows};
         INSERT INTO puzzles (key, id, revision, difficulty, deviation, theme_bits, built_in, retired, fen, line, themes)
         SELECT key, 's' || n, 0, 1500, 80, 0, false, false, '{FEN}', 'a7a6 e1e8', '' {own};
         INSERT INTO attempts (account_id, number, puzzle_key, puzzle_id, fen, line, difficulty, deviation, themes,
             progress, serve_time, ending, rating_change, rating, rating_deviation, rating_volatility, resolve_time)
         SELECT {account}, n, key, 's' || n, '{FEN}', 'a7a6 e1e8', 1500, 80, '',
             1, {time}, 'hint', 0, 1500, 350, 0.06, {time} {own};
         INSERT INTO reviews SELECT {account}, n, 1, 5, {time}, {due} {own} WHERE n % 11 < 2;
         INSERT INTO mate_problems
         SELECT key, 's' || n, 's' || n, CASE WHEN {deep} THEN 3 ELSE 1 END, 3, 1000,
             CASE WHEN {deep} THEN '{mate_in_3}' ELSE '{mate_in_1}' END {problems};
         INSERT INTO mate_rounds (account_id, problem_key, problem_id, number, kind, progress, result, ever_solved,
             stability, difficulty, review_time, due_time)
         SELECT {account}, key, 's' || n, n, 'new', 0, 'missed', n % 3 = 0, 1, 5, {time}, {due} {own};"
    )
}
