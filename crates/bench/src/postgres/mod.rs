//! The figures that capacity is worked out from. PostgreSQL shares the machine too.

pub(crate) mod large;

use std::{fs, path::Path, process::Command, time::Duration};

use anyhow::{Context, Result};
use tactica_store::Database;
use tactica_testkit::{Cluster, Relay, psql};

use crate::{
    choosing,
    clients::{self, CLIENTS, Player, Tally},
    data::{Data, MILLION},
    process::{self, Server},
    report::{self, percentile, row, times},
    serving::block_on,
};

const RUN: Duration = Duration::from_secs(16);
const WARM_UP: Duration = Duration::from_secs(3);
const DELAY: Duration = Duration::from_millis(1);

/// `baseline` is the binary of an earlier release.
pub(crate) fn all(data: &Data, baseline: Option<&Path>) -> Result<()> {
    let cluster = Cluster::start().context("PostgreSQL is not installed")?;
    let database = cluster.database();
    let url = database.url();
    let (time, _) = process::load(&data.file(MILLION)?, url)?;
    settle(url);
    let from = format!(
        "{} bytes a Puzzle",
        bytes(url, "puzzles") / rows(url, "puzzles")
    );
    row(
        "PostgreSQL: loading 1 million",
        &format!("{time:.1?}"),
        "",
        &from,
    )?;

    let link = Relay::to(cluster.port(), DELAY);
    let port = |port| format!(":{port}/");
    let far = |url: &str| url.replace(&port(cluster.port()), &port(link.port()));
    let (mut near, cpu) = train(data, Server::tactica(url)?, url)?;
    let rate = near.attempts_a_second();
    let from = format!(
        "{:.1} calls an Attempt; {cpu:.0?} of replica CPU a call; NextPuzzle p99 {:.0?}",
        f64::from(near.calls) / f64::from(near.attempts),
        percentile(&mut near.waits, 99),
    );
    row(
        "PostgreSQL: Attempts a second, 64 clients",
        &format!("{rate:.0}"),
        "",
        &from,
    )?;
    let delayed = train(data, Server::tactica(&far(url))?, url)?
        .0
        .attempts_a_second();
    row(
        "The same, with 1 ms of delay on the link",
        &format!("{delayed:.0}"),
        "",
        "",
    )?;
    let stored = rows(url, "attempts");
    let [attempt, queue] = ["attempts", "review_queue"].map(|table| bytes(url, table) / stored);
    let from = format!("of {stored}, with its indexes; the queue of reviews adds {queue}");
    row("Bytes an Attempt", &attempt.to_string(), "under 250", &from)?;

    let most = pgbench(&cluster, url)?;
    let from = format!("{rate:.0} against {most:.0}");
    row(
        "Attempts a second, as a share of pgbench's",
        &format!("{:.0}%", 100.0 * rate / most),
        "",
        &from,
    )?;

    if let Some(program) = baseline {
        let old = cluster.database();
        let (theirs, _) = process::load_with(program, &data.file(MILLION)?, old.url())?;
        report::speed_up("Loading, against the baseline's", time, theirs, "")?;
        settle(old.url());
        for (ours, url, measure, target) in [
            (
                rate,
                old.url(),
                "Attempts a second, against the baseline's",
                "3×",
            ),
            (delayed, &far(old.url()), "The same, with 1 ms of delay", ""),
        ] {
            let theirs = train(data, Server::from(program, url)?, old.url())?
                .0
                .attempts_a_second();
            row(
                measure,
                &times(ours / theirs),
                target,
                &format!("{ours:.0} against {theirs:.0}"),
            )?;
        }
        row(
            "Bytes an Attempt of the baseline",
            &(bytes(old.url(), "attempts") / rows(old.url(), "attempts")).to_string(),
            "",
            "",
        )?;
    }
    choosing::choose(&Database::open(url)?, "1 million on PostgreSQL", "")
}

/// So that no run pays for the load before it.
fn settle(url: &str) {
    psql(url, "VACUUM ANALYZE puzzles");
    psql(url, "CHECKPOINT");
}

fn number(url: &str, query: &str) -> u64 {
    psql(url, query).parse().expect("the query gives a number")
}

fn rows(url: &str, table: &str) -> u64 {
    number(url, &format!("SELECT count(*) FROM {table}"))
}

fn bytes(url: &str, table: &str) -> u64 {
    number(url, &format!("SELECT pg_total_relation_size('{table}')"))
}

/// What 64 new Players get done, and the server's CPU time for a call.
fn train(data: &Data, server: Server, url: &str) -> Result<(Tally, Duration)> {
    block_on(async {
        let players = Player::sign_up(data, &server.url, CLIENTS).await?;
        clients::train(&players, &server.url, WARM_UP).await?;
        // Autovacuum does this in a service's first minute. Until then, plans are for empty tables.
        psql(url, "ANALYZE accounts, sessions, attempts");
        let before = server.cpu_time()?;
        let tally = clients::train(&players, &server.url, RUN).await?;
        let cpu = (server.cpu_time()? - before) / tally.calls;
        Ok((tally, cpu))
    })
}

/// Attempts a second from the same statements, on as many connections as a replica has.
fn pgbench(cluster: &Cluster, url: &str) -> Result<f64> {
    psql(
        url,
        "INSERT INTO accounts (id, version, last_attempt) SELECT generate_series(1, 16), 0, 0",
    );
    let script = tempfile::NamedTempFile::new()?;
    fs::write(&script, include_str!("attempt.pgbench"))?;
    let output = Command::new(cluster.programs().join("pgbench"))
        .args([
            "-n",
            "-M",
            "extended",
            "-c",
            "16",
            "-T",
            &RUN.as_secs().to_string(),
        ])
        .args([
            "-D",
            "number=0",
            "-D",
            "version=0",
            "-D",
            "puzzles=1000000",
            "-f",
        ])
        .arg(script.path())
        .arg(url)
        .output()?;
    let text = String::from_utf8_lossy(&output.stdout);
    let rate = (text.split_once("tps = ")).and_then(|it| it.1.split(' ').next()?.parse().ok());
    (rate.filter(|_| output.status.success())).with_context(|| {
        format!(
            "pgbench failed: {}",
            String::from_utf8_lossy(&output.stderr)
        )
    })
}
