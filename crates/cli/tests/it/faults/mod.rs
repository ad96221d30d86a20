//! Faults under load, against real processes and a real PostgreSQL, each followed by the audit.

pub(crate) mod audit;
mod client;
mod crowd;
mod failover;
mod full_disk;
mod real_puzzles;
mod replicas;
mod runs;
mod stalls;

use std::sync::atomic::Ordering::Relaxed;
use std::{fs, thread};

use tactica_proto::v1::ErrorReason::{AttemptResolved, NoSession, StaleLine};
use tactica_testkit::{Cluster, psql};
use tonic_health::pb::health_check_response::ServingStatus;
use tonic_health::pb::{HealthCheckRequest, health_client::HealthClient};

use self::crowd::Crowd;
use crate::harness::*;

/// More than any Account here can play.
const PLENTY: i32 = 5000;

on_both_databases!(
    the_server_is_killed_twenty_times,
    sixteen_clients_share_an_account_until_it_is_deleted,
    no_call_fails_during_a_million_row_load,
    cancelled_calls_leak_nothing,
);

async fn the_server_is_killed_twenty_times(db: TestDb) {
    let mut servers = [Server::with_puzzles(&db, &spread(PLENTY))];
    let mut crowd = Crowd::new(&servers);
    crowd.world.with_runs.store(true, Relaxed);
    crowd.add_players(&servers[0], 8).await;
    for _ in 0..20 {
        crowd.wait_for_results(8).await;
        servers[0].kill();
        servers[0] = Server::start(&db);
        crowd.use_servers(&servers);
    }
    crowd.audit(&servers[0]).await;
    assert!(crowd.world.tally.lost.load(Relaxed) >= 20);
}

async fn health_becomes(server: &Server, wanted: ServingStatus) {
    let mut health = HealthClient::new(server.channel());
    eventually(wanted.as_str_name(), async || {
        let answer = health.check(HealthCheckRequest::default()).await.unwrap();
        (answer.into_inner().status() == wanted).then_some(())
    })
    .await;
}

#[test]
fn postgres_is_restarted_under_load() {
    let Some(cluster) = Cluster::start() else {
        return;
    };
    let db = cluster.database();
    block_on(async {
        let servers = [Server::with_puzzles(&db, &spread(PLENTY))];
        let mut crowd = Crowd::new(&servers);
        crowd.world.with_runs.store(true, Relaxed);
        crowd.add_players(&servers[0], 8).await;
        crowd.wait_for_results(30).await;

        cluster.stop();
        health_becomes(&servers[0], ServingStatus::NotServing).await;
        crowd.wait_for(8, |tally| &tally.unavailable).await;
        cluster.resume();
        health_becomes(&servers[0], ServingStatus::Serving).await;

        crowd.wait_for_results(30).await;
        crowd.audit(&servers[0]).await;
        assert_eq!(crowd.world.tally.lost.load(Relaxed), 0);
    });
}

async fn sixteen_clients_share_an_account_until_it_is_deleted(db: TestDb) {
    let servers = [
        Server::with_puzzles(&db, &spread(PLENTY)),
        Server::start(&db),
    ];
    for round in 0..3 {
        let mut crowd = Crowd::new(&servers);
        crowd.world.with_runs.store(true, Relaxed);
        // The name is free again each time, and the audit shows that nothing came with it.
        let account = crowd.sign_up(&servers[0], "ada").await;
        let player = servers[round % 2].player(&account.token);
        for _ in 0..16 {
            crowd.add_client(&account, &[StaleLine, AttemptResolved, NoSession]);
        }
        crowd.wait_for_results(48).await;
        if round == 2 {
            crowd.audit(&servers[1]).await;
        }
        player.delete().await.unwrap();
        crowd.join().await;
        refused(player.rating().await, NoSession);
    }
    if db.backend() == Backend::Postgres {
        let deadlocks = "SELECT deadlocks FROM pg_stat_database WHERE datname = current_database()";
        assert_eq!(psql(db.url(), deadlocks), "0");
    }
}

async fn no_call_fails_during_a_million_row_load(db: TestDb) {
    const ROWS: i32 = 1_000_000;
    let servers = [Server::with_puzzles(&db, &spread(PLENTY))];
    let mut crowd = Crowd::new(&servers);
    crowd.add_players(&servers[0], 2).await;

    // It also rewrites each Puzzle that is being played.
    let rows: Vec<_> = spread(ROWS)
        .into_iter()
        .map(|row| Row {
            deviation: 90,
            ..row
        })
        .collect();
    let before = crowd.world.tally.results.load(Relaxed);
    let counts = load(&db, &rows);
    assert_eq!(
        [&counts["added"], &counts["updated"]],
        [ROWS - PLENTY, PLENTY]
    );
    assert!(
        crowd.world.tally.results.load(Relaxed) > before + 10,
        "the load starved the calls"
    );

    let visitor = servers[0].player("");
    eventually("the catalogue", async || {
        (visitor.puzzle_count("fork").await == ROWS).then_some(())
    })
    .await;
    crowd.audit(&servers[0]).await;
    let tally = &crowd.world.tally;
    assert_eq!(
        [tally.lost.load(Relaxed), tally.unavailable.load(Relaxed)],
        [0, 0]
    );
}

async fn cancelled_calls_leak_nothing(db: TestDb) {
    load(&db, &spread(PLENTY));
    // With so few, a leak would soon leave none.
    let servers = [Server::spawn(
        Server::command(&db).args(["--database-connections", "2"]),
    )];
    let open_files =
        || fs::read_dir(format!("/proc/{}/fd", servers[0].pid())).map_or(0, Iterator::count);
    let files_before = open_files();

    let mut crowd = Crowd::new(&servers);
    crowd.world.impatient.store(true, Relaxed);
    crowd.add_players(&servers[0], 8).await;
    crowd.wait_for(200, |tally| &tally.cancelled).await;
    crowd.audit(&servers[0]).await;

    eventually("connections to close", async || {
        (open_files() <= files_before + 16).then_some(())
    })
    .await;
    if db.backend() == Backend::Postgres {
        let sessions = "SELECT count(*) <= 4 AND count(xact_start) = 0 FROM pg_stat_activity \
                        WHERE datname = current_database() AND pid <> pg_backend_pid()";
        eventually("transactions to end", async || {
            (psql(db.url(), sessions) == "t").then_some(())
        })
        .await;
    }
    assert_eq!(load(&db, &[Row::new("late", 1500, "")])["added"], 1);
}

/// Starts servers at one moment, each given the sample if it finds no Puzzle.
fn start_together<const N: usize>(db: &TestDb) -> [Server; N] {
    thread::scope(|scope| {
        let starting = [(); N].map(|()| scope.spawn(|| Server::spawn(&mut Server::command(db))));
        starting.map(|server| server.join().unwrap())
    })
}
