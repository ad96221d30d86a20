//! PgBouncer in transaction mode. `cargo xtask test pooled` runs the other tests through it too.

use tactica_proto::v1::RunKind;
use tactica_testkit::{Cluster, Pooler, psql};

use crate::harness::*;

/// What a session would keep for the pool's next client.
const STATE: &str = "SELECT (SELECT count(*) FROM pg_prepared_statements),
    (SELECT string_agg(name, ' ') FROM pg_settings WHERE source = 'session' AND name <> 'application_name'),
    (SELECT count(*) FROM pg_locks WHERE locktype = 'advisory'), pg_my_temp_schema()";

#[test]
fn a_shared_session_is_left_as_it_was() {
    let Some(cluster) = Cluster::start() else {
        return;
    };
    // With one session, the probe gets the one that all else has used.
    let Some(pooler) = Pooler::start(&cluster, 1) else {
        return;
    };
    let (db, copy) = (pooler.database(), pooler.database());
    let before = psql(db.url(), STATE);
    let flags = ["--database", db.url(), "--database-schema", "own"];
    run_with_input(tactica().args(["load", "-"]).args(flags), csv(&spread(500))).exits(0);
    let server = Server::spawn(Server::command(&db).args(&flags[2..]).arg("--no-sample"));
    block_on(async {
        let player = server.sign_up("ada").await;
        player.fail_next("").await;
        player.solve_in(&player.run(RunKind::Storm, "").await).await;
        assert_eq!(psql(db.url(), STATE), before);
        run(tactica()
            .args(["copy", "--from", db.url(), "--to", copy.url()])
            .args(&flags[2..]))
        .exits(0);
        player.delete().await.unwrap();
    });
    for db in [&db, &copy] {
        assert_eq!(psql(db.url(), STATE), before);
    }
    assert_eq!(psql(copy.url(), "SELECT count(*) FROM own.attempts"), "1");
}
