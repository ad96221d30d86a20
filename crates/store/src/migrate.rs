//! Brings a database up to this release, once, however many processes start together.

use diesel::{backend::Backend, dsl::sql, migration::MigrationSource, prelude::*, sql_types::Bool};
use diesel_migrations::{EmbeddedMigrations, MigrationHarness, embed_migrations};

use crate::{
    Database, OpenError, Options,
    connection::{Access, Conn},
    error::{DbError, DbResult},
};

#[cfg(feature = "sqlite")]
const SQLITE: EmbeddedMigrations = embed_migrations!("migrations/sqlite");
#[cfg(feature = "postgres")]
const POSTGRES: EmbeddedMigrations = embed_migrations!("migrations/postgres");

diesel::table! {
    #[sql_name = "__diesel_schema_migrations"]
    applied (version) {
        version -> Text,
    }
}

enum Standing {
    Empty,
    /// Another program that uses diesel keeps its migrations here.
    Foreign,
    Behind,
    Current,
    /// It holds the version of a migration that this release does not have.
    Newer(String),
}

pub(crate) fn run(database: &Database, options: &Options) -> Result<(), OpenError> {
    let location = database.to_string();
    let failed = |cause: String| OpenError::Failed {
        location: location.clone(),
        cause,
    };
    // Looking needs no lock, and leaves a newer release's database untouched.
    let standing = match database.read(standing) {
        Ok(Standing::Empty) if !options.create => return Err(OpenError::NotFound(location)),
        Ok(Standing::Behind) if !options.migrate => return Err(OpenError::Older(location)),
        Ok(Standing::Foreign) => return Err(OpenError::Foreign(location)),
        Ok(Standing::Empty | Standing::Behind) => database.run(Access::LongWrite, migrate),
        other => other,
    };
    match standing.map_err(|error| failed(error.to_string()))? {
        Standing::Newer(migration) => Err(OpenError::Newer {
            location,
            migration,
        }),
        _ => Ok(()),
    }
}

fn standing(conn: &mut Conn<'_>) -> DbResult<Standing> {
    let (has_table, known) = match conn {
        #[cfg(feature = "sqlite")]
        Conn::Sqlite(_) => (
            "EXISTS (SELECT 1 FROM sqlite_schema WHERE name = '__diesel_schema_migrations')",
            versions::<diesel::sqlite::Sqlite>(&SQLITE)?,
        ),
        #[cfg(feature = "postgres")]
        Conn::Postgres(_) => (
            "EXISTS (SELECT 1 FROM pg_tables WHERE tablename = '__diesel_schema_migrations' AND schemaname = current_schema())",
            versions::<diesel::pg::Pg>(&POSTGRES)?,
        ),
    };
    if !sql!(conn, |c| diesel::select(sql::<Bool>(has_table))
        .get_result::<bool>(c))?
    {
        return Ok(Standing::Empty);
    }
    let applied: Vec<String> = sql!(conn, |c| applied::table.select(applied::version).load(c))?;
    Ok(
        match applied.iter().find(|version| !known.contains(version)) {
            Some(_) if !known.iter().any(|version| applied.contains(version)) => Standing::Foreign,
            Some(unknown) => Standing::Newer(unknown.clone()),
            None if applied.len() < known.len() => Standing::Behind,
            None => Standing::Current,
        },
    )
}

fn versions<B: Backend>(source: &EmbeddedMigrations) -> DbResult<Vec<String>> {
    let migrations = MigrationSource::<B>::migrations(source)
        .map_err(|error| DbError::Other(error.to_string()))?;
    Ok(migrations
        .iter()
        .map(|migration| migration.name().version().to_string())
        .collect())
}

/// SQLite's write transaction is a lock already.
fn migrate(conn: &mut Conn<'_>) -> DbResult<Standing> {
    match conn {
        #[cfg(feature = "sqlite")]
        Conn::Sqlite(_) => {}
        // The number is "tactica" in ASCII.
        #[cfg(feature = "postgres")]
        Conn::Postgres(c) => {
            diesel::sql_query("SELECT pg_advisory_xact_lock(32758177081156449)").execute(*c)?;
        }
    }
    if let newer @ Standing::Newer(_) = standing(conn)? {
        return Ok(newer);
    }
    match conn {
        #[cfg(feature = "sqlite")]
        Conn::Sqlite(c) => c.run_pending_migrations(SQLITE).map(drop),
        #[cfg(feature = "postgres")]
        Conn::Postgres(c) => c.run_pending_migrations(POSTGRES).map(drop),
    }
    .map_err(|error| DbError::Other(error.to_string()))?;
    Ok(Standing::Current)
}
