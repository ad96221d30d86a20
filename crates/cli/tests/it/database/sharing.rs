//! A PostgreSQL database that a site made for itself: with its own tables, and its own encoding.

use tactica_testkit::psql;

use crate::harness::{
    Backend, Server, TestDb, block_on, csv, eventually, load, run, run_with_input, spread, tactica,
};

#[test]
fn every_command_keeps_to_its_schema() {
    let Some(db) = TestDb::new(Backend::Postgres) else {
        return;
    };
    const SCHEMA: &str = r#"Chess "club"; --"#;
    psql(
        db.url(),
        "CREATE TABLE accounts AS SELECT 'the site''s' AS name",
    );
    run(&mut Server::command(&db))
        .exits(1)
        .says("another program's table `accounts`")
        .says("--database-schema");

    let within = |arguments: &[&str]| {
        let mut command = tactica();
        command
            .env("TACTICA_DATABASE", db.url())
            .env("TACTICA_DATABASE_SCHEMA", SCHEMA);
        run_with_input(command.args(arguments), csv(&spread(3)))
    };
    within(&["retire", "any"])
        .exits(1)
        .says("there is no Tactica database");
    within(&["load", "-"]).exits(0);
    within(&["retire", &spread(1)[0].id]).exits(0);
    let flags = ["--no-sample", "--database-schema", SCHEMA];
    let server = Server::spawn(Server::command(&db).args(flags));
    block_on(async { server.sign_up("ann").await.fail_next("").await });
    within(&["account", "export", "ann"]).exits(0);
    let shard = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../../fixtures/xiangqi/mate-1.jsonl"
    );
    within(&["book", "load", shard]).exits(0);

    let backup = TestDb::new(Backend::Sqlite).unwrap();
    let copied = within(&["copy", "--from", db.url(), "--to", backup.url()]).exits(0);
    assert!(copied.stdout.contains("attempts: 1 rows\n"), "{copied:?}");
    within(&[
        "copy",
        "--from",
        backup.url(),
        "--to",
        db.url(),
        "--database-schema",
        "second",
    ])
    .exits(0);
    within(&[
        "copy",
        "--from",
        db.url(),
        "--to",
        db.url(),
        "--to-schema",
        "third",
    ])
    .exits(0);
    let counts =
        "SELECT (SELECT count(*) FROM second.attempts), (SELECT count(*) FROM third.attempts),
        (SELECT count(*) FROM pg_tables WHERE schemaname = 'public'), name FROM accounts";
    assert_eq!(psql(db.url(), counts), "1|1|1|the site's");

    for name in ["pg_temp", "$user", &"x".repeat(64)] {
        within(&["load", "-", "--database-schema", name])
            .exits(1)
            .says("a schema's name");
    }
}

#[test]
fn a_latin1_database_is_named_once_and_takes_every_mate_problem() {
    let Some(db) = TestDb::new(Backend::Postgres) else {
        return;
    };
    // What `CREATE DATABASE … ENCODING 'LATIN1'` would have noted; the database is still empty.
    psql(
        db.url(),
        "UPDATE pg_database SET encoding = pg_char_to_encoding('LATIN1') WHERE datname = current_database()",
    );
    let server = Server::spawn(&mut Server::command(&db));
    let titled = "SELECT count(*) FROM mate_problems WHERE plies = 5 AND body LIKE '%title%'";
    block_on(eventually("the problems with Chinese titles", async || {
        (psql(db.url(), titled) != "0").then_some(())
    }));
    let log = server.log();
    let warnings: Vec<_> = log.lines().filter(|line| line.contains("WARN")).collect();
    assert!(
        matches!(warnings[..], [only] if only.contains("LATIN1") && only.contains("UTF8")),
        "{log}"
    );
}

#[test]
fn mate_problems_that_the_database_refuses_are_not_tried_for_ever() {
    let Some(db) = TestDb::new(Backend::Postgres) else {
        return;
    };
    load(&db, &spread(1));
    psql(db.url(), "ALTER TABLE mate_problems ADD CHECK (plies < 5)");
    let jobs = "SELECT count(*) FROM jobs WHERE kind LIKE 'built-in-mates-%'";
    let server = Server::spawn(&mut Server::command(&db));
    block_on(async {
        eventually("the end of the job", async || {
            let said = server
                .log()
                .contains("cannot load the deeper mate problems");
            (said && psql(db.url(), jobs) == "0").then_some(())
        })
        .await;
        server.sign_up("ann").await.fail_next("").await;
    });
    assert_eq!(server.log().matches("check constraint").count(), 1);
}
