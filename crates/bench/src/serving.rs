//! The service as a process, under real gRPC clients.

use std::time::{Duration, Instant};

use anyhow::Result;
use tactica_store::{Database, baseline};

use crate::{
    clients::{self, CLIENTS, Player, Tally},
    data::{Data, LARGE, MILLION, SMALL},
    process::Server,
    report::{self, megabytes, percentile, row, times},
    textbook::Design,
};

const RUN: Duration = Duration::from_secs(8);
const LATENCY_ROUNDS: usize = 3000;

/// The clients share the machine with the server, so they get one thread.
pub(crate) fn block_on<T>(work: impl Future<Output = Result<T>>) -> Result<T> {
    tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()?
        .block_on(work)
}

async fn start(database: &str) -> Result<(Server, Duration)> {
    let start = Instant::now();
    let server = Server::tactica(database)?;
    clients::first_answer(&server.url).await?;
    Ok((server, start.elapsed()))
}

/// Five million Puzzles against 50,000.
pub(crate) fn scale(data: &Data) -> Result<()> {
    let (small, large) = (data.database(SMALL)?, data.database(LARGE)?);
    block_on(async {
        let (small, small_start) = start(&small).await?;
        // The first start waits for the disk, as far as the system has dropped the file's pages.
        let (_, first_start) = start(&large).await?;
        let (large, large_start) = start(&large).await?;
        let from = format!("{first_start:.2?} the first time; {small_start:.2?} at 50,000");
        row(
            "Start to first answer at 5 million",
            &format!("{large_start:.2?}"),
            "under 3 s",
            &from,
        )?;

        // They take turns, so that the disk's moods fall on both alike.
        let mut on_small = (
            Player::sign_up(data, &small.url, 10).await?,
            Tally::default(),
        );
        let mut on_large = (
            Player::sign_up(data, &large.url, 10).await?,
            Tally::default(),
        );
        for round in 0..LATENCY_ROUNDS {
            for (players, tally) in [&mut on_small, &mut on_large] {
                players[round % 10].attempt(tally).await?;
            }
        }
        let (quick, slow) = (
            percentile(&mut on_small.1.waits, 99),
            percentile(&mut on_large.1.waits, 99),
        );
        let from = format!("{slow:.1?} against {quick:.1?}");
        row(
            "NextPuzzle p99 at 5 million, against 50,000",
            &times(slow.div_duration_f64(quick)),
            "at most 1.5×",
            &from,
        )?;

        clients::train(
            &Player::sign_up(data, &large.url, CLIENTS).await?,
            &large.url,
            RUN,
        )
        .await?;
        Ok(row(
            "Memory, serving 5 million",
            &megabytes(large.peak_memory()?),
            "at most 300 MB",
            "the peak, after 64 clients",
        )?)
    })
}

/// 64 clients on SQLite, with a million Puzzles.
pub(crate) fn throughput(data: &Data) -> Result<()> {
    let database = data.database(MILLION)?;
    baseline::add_index(&Database::open(&database)?, None)?;
    block_on(async {
        let server = Server::tactica(&database)?;
        let players = Player::sign_up(data, &server.url, CLIENTS).await?;
        let before = server.cpu_time()?;
        let ours = clients::train(&players, &server.url, RUN).await?;
        let between = server.cpu_time()?;
        let idle = clients::idle(&server.url, RUN / 2).await?;
        let (training, nothing) = (
            (between - before) / ours.calls,
            (server.cpu_time()? - between) / idle.calls,
        );
        drop(server);

        let run = async |design| {
            let mut server = Server::of(design, &database)?;
            let tally = clients::train(&players, &server.url, RUN).await?;
            anyhow::Ok((
                tally.attempts_a_second(),
                server.commits()? as f64 / f64::from(tally.calls),
            ))
        };
        let (textbook, _) = run(Design::Textbook).await?;
        let (single, single_commits) = run(Design::OneCommit).await?;
        let (grouped, commits) = run(Design::Grouped).await?;

        let rate = ours.attempts_a_second();
        let from = format!("{rate:.0} against {textbook:.0}");
        row(
            "Attempts a second, 64 clients, 1 million Puzzles",
            &times(rate / textbook),
            "50×",
            &from,
        )?;
        let from = format!(
            "{grouped:.0} against {single:.0}; {commits:.3} commits a call against {single_commits:.3}"
        );
        row(
            "The same, against one commit per call",
            &times(grouped / single),
            "faster",
            &from,
        )?;
        let from = format!("{training:.1?} against {nothing:.1?}");
        Ok(row(
            "Server CPU per training call, against a no-op",
            &times(training.div_duration_f64(nothing)),
            "at most 2.5×",
            &from,
        )?)
    })
}

/// NextPuzzle while an Attempt is pending: it writes nothing, so the answer's form counts most.
pub(crate) fn json(data: &Data) -> Result<()> {
    let server = Server::tactica(&data.database(SMALL)?)?;
    block_on(async {
        let players = Player::sign_up(data, &server.url, CLIENTS).await?;
        let (mut spent, mut calls) = ([Duration::ZERO; 2], [0; 2]);
        for form in [0, 1].repeat(4) {
            let before = server.cpu_time()?;
            calls[form] += clients::resume(&players, form == 1, RUN / 4).await?.calls;
            spent[form] += server.cpu_time()? - before;
        }
        let [grpc, json] = [0, 1].map(|form| spent[form] / calls[form]);
        let measure = "Server CPU for a call in JSON, against gRPC";
        Ok(report::speed_up(measure, grpc, json, "at most 1.3×")?)
    })
}
