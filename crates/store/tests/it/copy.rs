//! Copying, exporting and deleting, which must miss no table.

use tactica_store::Database;
use tactica_testkit::{Backend, TestDb};
use tactica_training::Store;

use crate::{populated::populate, raw};

on_both!(
    a_copy_there_and_back_is_whole,
    an_export_has_every_table_and_no_secret,
    a_deletion_leaves_no_row
);

fn a_copy_there_and_back_is_whole(db: &TestDb) {
    let (source, _) = populate(db);
    for between in [Backend::Sqlite, Backend::Postgres]
        .into_iter()
        .filter_map(TestDb::new)
    {
        let (there, back) = (
            Database::open(between.url()).unwrap(),
            TestDb::new(db.backend()).unwrap(),
        );
        assert_eq!(
            raw::tables(&between),
            raw::tables(db),
            "both kinds have the same columns"
        );
        source.copy_to(&there).unwrap();
        there.copy_to(&Database::open(back.url()).unwrap()).unwrap();
        assert_eq!(raw::contents(&back), raw::contents(db));
    }
}

fn an_export_has_every_table_and_no_secret(db: &TestDb) {
    let (database, account) = populate(db);
    let export = database.export_account(account).unwrap().unwrap();
    let export: serde_json::Value = export.parse().unwrap();
    // The lookup table holds only a hash of what `identities` shows.
    for (table, rows) in raw::contents(db)
        .into_iter()
        .filter(|(table, _)| table != "lookups")
    {
        let own = rows
            .iter()
            .filter(|row| row.contains(&account.to_string()))
            .count();
        assert_eq!(
            export[&table].as_array().map_or(0, Vec::len),
            own,
            "{table}"
        );
    }
    assert!(!export.to_string().contains("hash") && !export.to_string().contains("argon"));
    let (solved, pending) = (&export["attempts"][0], &export["attempts"][3]);
    assert_eq!(solved["serve_time"], "2024-10-04T00:00:00Z");
    for hidden in ["line", "difficulty", "deviation", "themes"] {
        assert!(
            solved.get(hidden).is_some() && pending.get(hidden).is_none(),
            "{hidden}"
        );
    }
}

fn a_deletion_leaves_no_row(db: &TestDb) {
    let (database, account) = populate(db);
    let mut expected = raw::contents(db);
    expected
        .values_mut()
        .for_each(|rows| rows.retain(|row| !row.contains(&account.to_string())));
    database.forget(account).unwrap();
    assert_eq!(raw::contents(db), expected);
    assert_eq!(database.export_account(account).unwrap(), None);
}
