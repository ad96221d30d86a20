//! Looks into a database behind the store's back.

use std::collections::BTreeMap;

use diesel::{
    SqliteConnection, connection::SimpleConnection, dsl::sql, prelude::*, sql_types::Text,
};
use tactica_testkit::{Backend, TestDb, psql};

pub(crate) fn execute(db: &TestDb, statements: &str) {
    match db.backend() {
        Backend::Sqlite => SqliteConnection::establish(db.url())
            .unwrap()
            .batch_execute(statements)
            .unwrap(),
        // A dump empties `search_path`, which a pooler would hand on.
        Backend::Postgres => drop(psql(db.url(), &format!("{statements}\n;RESET ALL"))),
    }
}

/// The one text column of `SELECT what`, sorted.
pub(crate) fn select(db: &TestDb, what: &str) -> Vec<String> {
    let mut rows: Vec<String> = match db.backend() {
        Backend::Sqlite => diesel::select(sql::<Text>(what))
            .load(&mut SqliteConnection::establish(db.url()).unwrap())
            .unwrap(),
        Backend::Postgres => psql(db.url(), &format!("SELECT {what}"))
            .lines()
            .map(String::from)
            .collect(),
    };
    rows.sort();
    rows
}

/// Every table of Tactica's, with its columns.
pub(crate) fn tables(db: &TestDb) -> BTreeMap<String, Vec<String>> {
    let columns = match db.backend() {
        Backend::Sqlite => {
            "t.name || ' ' || c.name FROM sqlite_schema t, pragma_table_info(t.name) c WHERE t.type = 'table'"
        }
        Backend::Postgres => {
            "table_name || ' ' || column_name FROM information_schema.columns WHERE table_schema = 'public'
             AND table_name NOT IN (SELECT viewname FROM pg_views WHERE schemaname = 'public')"
        }
    };
    let mut tables = BTreeMap::<_, Vec<_>>::new();
    for row in select(db, columns)
        .iter()
        .filter(|row| !row.starts_with("__diesel"))
    {
        let (table, column) = row.split_once(' ').unwrap();
        tables
            .entry(table.to_owned())
            .or_default()
            .push(column.to_owned());
    }
    tables
}

/// Every table's rows, each as one text with all its columns.
pub(crate) fn contents(db: &TestDb) -> BTreeMap<String, Vec<String>> {
    let rows = |table: &str, columns: &[String]| match db.backend() {
        Backend::Sqlite => {
            let quoted: Vec<_> = columns
                .iter()
                .map(|column| format!("quote({column})"))
                .collect();
            select(db, &format!("{} FROM {table}", quoted.join(" || ',' || ")))
        }
        Backend::Postgres => {
            // `select` takes a line for a row.
            let row = r"replace(whole::text, E'\n', '\n')";
            select(db, &format!("{row} FROM {table} whole"))
        }
    };
    tables(db)
        .into_iter()
        .map(|(table, columns)| (table.clone(), rows(&table, &columns)))
        .collect()
}
