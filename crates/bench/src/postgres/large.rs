//! A database far larger than PostgreSQL's cache, against a small one.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use tactica_testkit::{Cluster, psql};

use crate::{
    clients::{self, CLIENTS, Player, Tally},
    data::{Data, MILLION},
    process::{self, Server},
    report::{percentile, row, times},
    serving::block_on,
};

const ATTEMPTS_EACH: usize = 100;
const SMALL: usize = 100;
const RUN: Duration = Duration::from_secs(10);
const SAMPLES: usize = 500;

/// Adds the Accounts from `first` to `last`, and returns their tokens. They played by turns, so the
/// Attempts of each are spread over the table, as a service's are.
fn add_accounts(url: &str, first: usize, last: usize) -> Vec<String> {
    eprintln!("storing {} Attempts", (last - first + 1) * ATTEMPTS_EACH);
    let secret = "int8send(a::bigint) || sha256('')";
    let accounts = format!("generate_series({first}, {last}) AS a");
    let now = "(extract(epoch FROM now()) * 1e6)::bigint";
    // With no triggers, which would take hours. No measured call reads the counts of reviews.
    let tokens = psql(
        url,
        &format!(
            "SET session_replication_role = replica;
             INSERT INTO accounts SELECT a, 0, {ATTEMPTS_EACH}, 1000 + a % 1000, 80, 0.06 FROM {accounts};
             INSERT INTO sessions SELECT a, sha256({secret}), {now} / 86400000000 FROM {accounts};
             INSERT INTO attempts
             SELECT a, n, key, id, '', '', difficulty, deviation, '', 1, {now}, (ARRAY['solved', 'wrong'])[1 + key % 2],
                 'e2e4', 0, 1500, 80, 0.06, {now}
             FROM generate_series(1, {ATTEMPTS_EACH}) AS n CROSS JOIN LATERAL (
                 SELECT a, key, id, difficulty, deviation FROM {accounts}
                 JOIN puzzles ON key = 1 + (a * 7919::bigint + n * 9973) % 1000000 OFFSET 0) AS turn;
             INSERT INTO review_queue SELECT account_id, resolve_time + 72000000000, number FROM attempts
             WHERE account_id BETWEEN {first} AND {last} AND ending <> 'solved' ORDER BY 1, 3;
             SELECT 'Bearer tactica_' || translate(encode({secret}, 'base64'), '+/=', '-_') FROM {accounts}"
        ),
    );
    psql(url, "VACUUM ANALYZE");
    tokens.lines().map(str::to_owned).collect()
}

fn restart_with(cluster: &Cluster, cache: &str) {
    psql(
        cluster.url(),
        &format!("ALTER SYSTEM SET shared_buffers = '{cache}'"),
    );
    psql(cluster.url(), "ALTER SYSTEM SET max_wal_size = '8GB'");
    cluster.stop();
    cluster.resume();
}

/// The median time of an Attempt, of a page of History and of insights, each for another Account;
/// and Attempts a second.
fn measure(data: &Data, url: &str, tokens: &[String]) -> Result<([Duration; 3], f64)> {
    let server = Server::tactica(url)?;
    block_on(async {
        let players = Player::sharing(data, &server.url, tokens, CLIENTS).await?;
        let mut waits = [const { Vec::new() }; 3];
        for mut player in players.iter().cycle().take(SAMPLES).cloned() {
            for (kind, waits) in waits.iter_mut().enumerate() {
                player.change_account();
                let start = Instant::now();
                match kind {
                    0 => player.attempt(&mut Tally::default()).await?,
                    1 => player.history().await?,
                    _ => player.insights().await?,
                }
                waits.push(start.elapsed());
            }
        }
        let tally = clients::train(&players, &server.url, RUN).await?;
        Ok((
            waits.map(|mut it| percentile(&mut it, 50)),
            tally.attempts_a_second(),
        ))
    })
}

pub(crate) fn against_small(data: &Data, attempts: usize) -> Result<()> {
    let cluster = Cluster::start().context("PostgreSQL is not installed")?;
    let database = cluster.database();
    let url = database.url();
    process::load(&data.file(MILLION)?, url)?;
    let few = add_accounts(url, 1, SMALL);
    restart_with(&cluster, "32MB");
    let (small, small_rate) = measure(data, url, &few)?;

    restart_with(&cluster, "3GB");
    let many = add_accounts(url, SMALL + 1, SMALL + attempts / ATTEMPTS_EACH);
    restart_with(&cluster, "32MB");
    let size = psql(
        url,
        "SELECT pg_size_pretty(pg_database_size(current_database()))",
    );
    let (large, large_rate) = measure(data, url, &many)?;

    let measure = format!(
        "Attempts a second with {} Accounts ({size}), against {SMALL}",
        many.len()
    );
    let from = format!("{large_rate:.0} against {small_rate:.0}");
    row(&measure, &times(large_rate / small_rate), "", &from)?;
    for (place, name) in ["one Attempt", "ListHistory", "GetInsights"]
        .into_iter()
        .enumerate()
    {
        let (large, small) = (large[place], small[place]);
        let from = format!("{large:.1?} against {small:.1?}");
        row(
            &format!("The median time of {name}"),
            &times(large.div_duration_f64(small)),
            "",
            &from,
        )?;
    }
    Ok(())
}
