//! Writing Puzzles, and reading what the catalogue needs of them.

use std::{
    collections::HashMap,
    iter, thread,
    time::{Duration, Instant},
    vec,
};

use diesel::{
    dsl::{exists, not, sql},
    prelude::*,
    sql_types::BigInt,
    upsert::excluded,
};
use tactica_training::{
    CatalogueChange, LoadCounts, Origin, Puzzle, PuzzleId, PuzzleKey, PuzzleStore, Revision,
    Source, StoreError, ThemeBits,
};

use crate::{
    Database,
    connection::{Access, Conn},
    error::{DbResult, damaged},
    rows::{CatalogueRow, PuzzleRow, limit},
    schema::{catalogue, puzzles},
};

/// Rows to a statement, well within both databases' limits on parameters.
const CHUNK: usize = 500;
/// How long a file's load keeps other writers waiting, and the turn that it then gives them.
const BATCH: Duration = Duration::from_millis(50);
const PAUSE: Duration = Duration::from_millis(1);

impl PuzzleStore for Database {
    fn upsert(&self, puzzles: &[Puzzle], origin: Origin) -> Result<LoadCounts, StoreError> {
        let (access, batch) = match origin {
            Origin::Operator => (Access::Write, BATCH),
            Origin::Sample => (Access::LongWrite, Duration::MAX),
        };
        let mut rows = puzzles
            .iter()
            .map(|puzzle| PuzzleRow::new(puzzle, origin))
            .collect::<Vec<_>>()
            .into_iter();
        let mut total = LoadCounts::default();
        while rows.len() > 0 {
            let counts;
            (counts, rows) = self.run(access, move |conn| {
                Ok((upsert_for(conn, batch, &mut rows)?, rows))
            })?;
            total += counts;
            if rows.len() > 0 {
                thread::sleep(PAUSE);
            }
        }
        Ok(total)
    }

    fn retire(&self, ids: &[PuzzleId]) -> Result<Vec<PuzzleId>, StoreError> {
        let ids = ids.to_vec();
        Ok(self.run(Access::LongWrite, move |conn| {
            let mut counters = take_counters(conn)?;
            let mut unknown = Vec::new();
            for id in &ids {
                if !is_stored(conn, id)? {
                    unknown.push(id.clone());
                }
            }
            for id in ids.iter().filter(|_| unknown.is_empty()) {
                counters.revision += 1;
                let served = puzzles::table
                    .filter(puzzles::id.eq(id.as_str()))
                    .filter(puzzles::retired.eq(false));
                let retired = (
                    puzzles::retired.eq(true),
                    puzzles::revision.eq(counters.revision),
                );
                sql!(conn, |c| diesel::update(served).set(retired).execute(c))?;
            }
            save_counters(conn, &counters)?;
            Ok(unknown)
        })?)
    }

    fn has_puzzles(&self) -> Result<bool, StoreError> {
        let any = diesel::select(exists(puzzles::table.select(puzzles::key)));
        Ok(self.read(move |conn| Ok(sql!(conn, |c| any.get_result(c))?))?)
    }
}

impl Database {
    /// Whether it has Puzzles, and all of them are from the built-in sample.
    pub fn has_only_the_sample(&self) -> Result<bool, StoreError> {
        let loaded = puzzles::table.filter(puzzles::built_in.eq(false));
        let any = diesel::select(diesel::dsl::exists(loaded));
        let has_loaded: bool = self.read(move |conn| Ok(sql!(conn, |c| any.get_result(c))?))?;
        Ok(!has_loaded && self.has_puzzles()?)
    }

    /// The Puzzles in service, by id, with the difficulties in force. They are read a page at a
    /// time, and not from one snapshot. It ends after an error.
    pub fn puzzles_in_service(&self) -> impl Iterator<Item = Result<Puzzle, StoreError>> {
        let mut next = Some(String::new());
        let pages = iter::from_fn(move || {
            let page = (puzzles::table.filter(puzzles::id.gt(next.take()?)))
                .filter(not(puzzles::retired))
                .order(puzzles::id)
                .limit(limit(CHUNK));
            let rows = self.read(move |conn| Ok(sql!(conn, |c| page.load::<PuzzleRow>(c))?));
            let puzzles = rows.and_then(|rows| {
                let puzzles = rows
                    .iter()
                    .map(PuzzleRow::puzzle)
                    .collect::<DbResult<_>>()?;
                next = rows.get(CHUNK - 1).map(|last| last.id.clone());
                Ok(puzzles)
            });
            Some(puzzles)
        });
        pages.flat_map(|page: DbResult<Vec<Puzzle>>| match page {
            Ok(puzzles) => Vec::from_iter(puzzles.into_iter().map(Ok)),
            Err(error) => vec![Err(error.into())],
        })
    }
}

impl PuzzleRow {
    /// The key and the revision are given when it is written.
    fn new(puzzle: &Puzzle, origin: Origin) -> Self {
        Self {
            key: 0,
            id: puzzle.id().as_str().to_owned(),
            revision: 0,
            difficulty: puzzle.difficulty().into(),
            deviation: puzzle.deviation().into(),
            theme_bits: puzzle.themes().curated().bits().cast_signed(),
            built_in: origin == Origin::Sample,
            retired: false,
            fen: puzzle.start().fen(),
            line: puzzle.line_text(),
            themes: puzzle.themes().as_str().to_owned(),
            game: puzzle.source().game().to_owned(),
            openings: puzzle.source().openings_text().to_owned(),
            estimate: None,
            estimate_deviation: None,
            edition: 0,
        }
    }

    fn content(&self) -> ([&String; 5], [i32; 2]) {
        (
            [
                &self.fen,
                &self.line,
                &self.themes,
                &self.game,
                &self.openings,
            ],
            [self.difficulty, self.deviation],
        )
    }

    /// Keeps what was learned, unless this row brings another position, line or estimate. The
    /// difficulty in force, as in an export, is none: it would count its Attempts twice.
    fn inherit(&mut self, stored: &Self) {
        let in_force = (stored.difficulty, stored.deviation);
        let estimate = stored.estimate.zip(stored.estimate_deviation);
        let loaded = (self.difficulty, self.deviation);
        if (loaded == in_force || Some(loaded) == estimate)
            && (&self.fen, &self.line) == (&stored.fen, &stored.line)
        {
            (self.difficulty, self.deviation) = in_force;
            (self.estimate, self.estimate_deviation) = estimate.unzip();
        }
    }

    pub(crate) fn puzzle(&self) -> DbResult<Puzzle> {
        Puzzle::parse(
            &self.id,
            &self.fen,
            &self.line,
            self.difficulty.into(),
            self.deviation.into(),
            &self.themes,
        )
        .map(|puzzle| puzzle.with_source(Source::new(&self.game, &self.openings)))
        .map_err(|error| damaged(format_args!("Puzzle {}: {error}", self.id)))
    }
}

/// Locks the counters until the transaction ends.
pub(crate) fn take_counters(conn: &mut Conn<'_>) -> DbResult<CatalogueRow> {
    let lock = diesel::update(catalogue::table).set(catalogue::revision.eq(catalogue::revision));
    Ok(sql!(conn, |c| lock.get_result(c))?)
}

pub(crate) fn save_counters(conn: &mut Conn<'_>, counters: &CatalogueRow) -> DbResult<()> {
    let values = (
        catalogue::revision.eq(counters.revision),
        catalogue::last_key.eq(counters.last_key),
    );
    sql!(conn, |c| diesel::update(catalogue::table)
        .set(values)
        .execute(c))?;
    Ok(())
}

/// Takes rows until there are none or the time is up.
fn upsert_for(
    conn: &mut Conn<'_>,
    time: Duration,
    rows: &mut vec::IntoIter<PuzzleRow>,
) -> DbResult<LoadCounts> {
    let mut counters = take_counters(conn)?;
    let mut counts = LoadCounts::default();
    let start = Instant::now();
    while rows.len() > 0 && start.elapsed() < time {
        counts += upsert_chunk(conn, &mut counters, rows.by_ref().take(CHUNK).collect())?;
    }
    save_counters(conn, &counters)?;
    Ok(counts)
}

fn upsert_chunk(
    conn: &mut Conn<'_>,
    counters: &mut CatalogueRow,
    rows: Vec<PuzzleRow>,
) -> DbResult<LoadCounts> {
    let stored = stored_among(conn, &rows)?;
    let stored: HashMap<&str, &PuzzleRow> =
        stored.iter().map(|row| (row.id.as_str(), row)).collect();

    let mut counts = LoadCounts::default();
    let (mut added, mut changed) = (Vec::with_capacity(rows.len()), Vec::new());
    for mut row in rows {
        let Some(&old) = stored.get(row.id.as_str()) else {
            counters.last_key += 1;
            counters.revision += 1;
            added.push(PuzzleRow {
                key: counters.last_key,
                revision: counters.revision,
                ..row
            });
            counts.added += 1;
            continue;
        };
        row.key = old.key;
        row.inherit(old);
        if row.content() != old.content() && (old.built_in || !row.built_in) {
            counters.revision += 1;
            changed.push(PuzzleRow {
                revision: counters.revision,
                ..row
            });
            counts.updated += 1;
            continue;
        }
        // A file has now vouched for it, so no later sample may overwrite it.
        if old.built_in && !row.built_in {
            changed.push(PuzzleRow {
                revision: old.revision,
                ..row
            });
        }
        counts.unchanged += 1;
    }

    if !added.is_empty() {
        insert(conn, &added)?;
    }
    if !changed.is_empty() {
        // Setting `key` or `id` would block new Attempts on PostgreSQL; `retired` stays as it is.
        let values = (
            puzzles::revision.eq(excluded(puzzles::revision)),
            puzzles::difficulty.eq(excluded(puzzles::difficulty)),
            puzzles::deviation.eq(excluded(puzzles::deviation)),
            puzzles::theme_bits.eq(excluded(puzzles::theme_bits)),
            puzzles::built_in.eq(excluded(puzzles::built_in)),
            puzzles::fen.eq(excluded(puzzles::fen)),
            puzzles::line.eq(excluded(puzzles::line)),
            puzzles::themes.eq(excluded(puzzles::themes)),
            puzzles::game.eq(excluded(puzzles::game)),
            puzzles::openings.eq(excluded(puzzles::openings)),
            puzzles::estimate.eq(excluded(puzzles::estimate)),
            puzzles::estimate_deviation.eq(excluded(puzzles::estimate_deviation)),
        );
        sql!(conn, |c| {
            diesel::insert_into(puzzles::table)
                .values(&changed)
                .on_conflict(puzzles::key)
                .do_update()
                .set(values)
                .execute(c)
        })?;
    }
    Ok(counts)
}

/// Spares each database the parsing of a long statement for every few rows.
fn insert(conn: &mut Conn<'_>, rows: &[PuzzleRow]) -> DbResult<()> {
    match conn {
        #[cfg(feature = "sqlite")]
        Conn::Sqlite(c) => {
            // A statement with a fixed number of rows is prepared only once.
            let (full, rest) = rows.as_chunks::<50>();
            for rows in full {
                (diesel::insert_into(puzzles::table).values(rows)).execute(*c)?;
            }
            (diesel::insert_into(puzzles::table).values(rest)).execute(*c)?;
        }
        #[cfg(feature = "postgres")]
        Conn::Postgres(c) => {
            macro_rules! by_column {
                ($($name:ident),*) => {{
                    let names = [$(stringify!($name)),*];
                    let arrays: Vec<_> = (1..=names.len()).map(|it| format!("${it}")).collect();
                    let (names, arrays) = (names.join(", "), arrays.join(", "));
                    diesel::sql_query(format!("INSERT INTO puzzles ({names}) SELECT * FROM unnest({arrays})"))
                        $(.bind::<diesel::sql_types::Array<diesel::dsl::SqlTypeOf<puzzles::$name>>, _>(
                            rows.iter().map(|row| &row.$name).collect::<Vec<_>>(),
                        ))*
                }};
            }
            #[rustfmt::skip]
            let query = by_column!(
                key, id, revision, difficulty, deviation, theme_bits, built_in, retired, fen, line,
                themes, game, openings, estimate, estimate_deviation, edition
            );
            query.execute(*c)?;
        }
    }
    Ok(())
}

/// The stored Puzzles that have these rows' ids.
fn stored_among(conn: &mut Conn<'_>, rows: &[PuzzleRow]) -> DbResult<Vec<PuzzleRow>> {
    let ids = rows.iter().map(|row| row.id.as_str());
    // The dump is sorted by id, so in a first load one look at the range answers for all.
    let (low, high) = (
        ids.clone().min().unwrap_or_default(),
        ids.clone().max().unwrap_or_default(),
    );
    let any = exists(
        puzzles::table
            .filter(puzzles::id.between(low, high))
            .select(puzzles::key),
    );
    if !sql!(conn, |c| diesel::select(any).get_result::<bool>(c))? {
        return Ok(Vec::new());
    }
    Ok(sql!(conn, |c| puzzles::table
        .filter(puzzles::id.eq_any(ids))
        .load(c))?)
}

pub(crate) fn is_stored(conn: &mut Conn<'_>, id: &PuzzleId) -> DbResult<bool> {
    let found = exists(
        puzzles::table
            .filter(puzzles::id.eq(id.as_str()))
            .select(puzzles::key),
    );
    Ok(sql!(conn, |c| diesel::select(found).get_result(c))?)
}

pub(crate) fn changes_since(
    conn: &mut Conn<'_>,
    revision: Revision,
    limit: usize,
) -> DbResult<Vec<CatalogueChange>> {
    let served = sql::<BigInt>(
        "CASE WHEN retired THEN 0 ELSE CAST(theme_bits AS BIGINT) * 65536 + difficulty END",
    );
    let changes = puzzles::table
        .filter(puzzles::revision.gt(revision.0.cast_signed()))
        .order(puzzles::revision)
        .limit(limit.try_into().unwrap_or(i64::MAX))
        .select((puzzles::revision, puzzles::key, served));
    let rows: Vec<(i64, i64, i64)> = sql!(conn, |c| changes.load(c))?;
    rows.into_iter()
        .map(|(revision, key, served)| {
            let themes = ThemeBits::from_bits((served >> 16) as u32);
            Ok(CatalogueChange {
                revision: Revision(revision.cast_unsigned()),
                key: puzzle_key(key)?,
                served: (served != 0).then_some((served as u16, themes)),
            })
        })
        .collect()
}

pub(crate) fn puzzle_key(stored: i64) -> DbResult<PuzzleKey> {
    stored.try_into().map(PuzzleKey).map_err(damaged)
}
