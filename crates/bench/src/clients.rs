//! Simulated Players, each on a gRPC connection of its own.

use std::{
    collections::HashMap,
    sync::Arc,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use http_body_util::BodyExt;
use rand::seq::IndexedRandom;
use tactica_proto::v1::{
    CountPuzzlesRequest, NextPuzzleRequest, PlayMoveRequest, PuzzleFilter, SignUpRequest, Verdict,
    account_service_client::AccountServiceClient, training_service_client::TrainingServiceClient,
};
use tokio::task::JoinSet;
use tonic::{
    Request,
    body::Body,
    metadata::AsciiMetadataValue,
    transport::{Channel, Endpoint},
};
use tonic_health::pb::{HealthCheckRequest, health_client::HealthClient};
use tower::ServiceExt;

use crate::data::{Data, Row};

pub(crate) const CLIENTS: usize = 64;

async fn connect(url: &str) -> Result<Channel> {
    Ok(Endpoint::from_shared(url.to_owned())?.connect().await?)
}

/// A connection of its own, and the value of `authorization`.
pub(crate) async fn new_account(url: &str) -> Result<(Channel, AsciiMetadataValue)> {
    let channel = connect(url).await?;
    let request = SignUpRequest {
        username: format!("{:x}", rand::random::<u64>()),
        password: "a benchmark".into(),
    };
    let answer = AccountServiceClient::new(channel.clone())
        .sign_up(request)
        .await?;
    Ok((
        channel,
        format!("Bearer {}", answer.into_inner().token).parse()?,
    ))
}

#[derive(Clone)]
pub(crate) struct Player {
    bearer: AsciiMetadataValue,
    /// The Accounts that it takes by turns, if it has more than one.
    others: Arc<[AsciiMetadataValue]>,
    strength: f64,
    rows: Arc<HashMap<String, Row>>,
    channel: Channel,
    client: TrainingServiceClient<Channel>,
}

/// What some clients got done.
#[derive(Default)]
pub(crate) struct Tally {
    pub(crate) attempts: u32,
    pub(crate) calls: u32,
    pub(crate) elapsed: Duration,
    /// The time of each NextPuzzle.
    pub(crate) waits: Vec<Duration>,
}

impl Tally {
    pub(crate) fn attempts_a_second(&self) -> f64 {
        f64::from(self.attempts) / self.elapsed.as_secs_f64()
    }

    async fn of(start: Instant, clients: JoinSet<Result<Self>>) -> Result<Self> {
        let mut total = Self::default();
        for tally in clients.join_all().await {
            let tally = tally?;
            total.attempts += tally.attempts;
            total.calls += tally.calls;
            total.waits.extend(tally.waits);
        }
        Ok(Self {
            elapsed: start.elapsed(),
            ..total
        })
    }
}

impl Player {
    /// Players whose strengths spread evenly from 1000 to 2000.
    pub(crate) async fn sign_up(data: &Data, url: &str, count: usize) -> Result<Vec<Self>> {
        let mut players = Vec::new();
        for number in 0..count {
            let (channel, bearer) = new_account(url).await?;
            players.push(Self::new(
                data,
                channel,
                bearer,
                (number as f64 + 0.5) / count as f64,
            ));
        }
        Ok(players)
    }

    /// Players that share out these Accounts, and take another for each Attempt.
    pub(crate) async fn sharing(
        data: &Data,
        url: &str,
        bearers: &[String],
        count: usize,
    ) -> Result<Vec<Self>> {
        let mut players = Vec::new();
        for number in 0..count {
            let own = bearers
                .iter()
                .skip(number)
                .step_by(count)
                .map(|it| it.parse());
            let others: Arc<[AsciiMetadataValue]> = own.collect::<Result<_, _>>()?;
            let bearer = others.first().context("too few Accounts")?.clone();
            players.push(Self {
                others,
                ..Self::new(data, connect(url).await?, bearer, 0.5)
            });
        }
        Ok(players)
    }

    fn new(data: &Data, channel: Channel, bearer: AsciiMetadataValue, rank: f64) -> Self {
        Self {
            bearer,
            others: Arc::default(),
            strength: 1000.0 + 1000.0 * rank,
            rows: Arc::clone(&data.rows),
            client: TrainingServiceClient::new(channel.clone()),
            channel,
        }
    }

    pub(crate) fn change_account(&mut self) {
        if let Some(other) = self.others.choose(&mut rand::rng()) {
            self.bearer = other.clone();
        }
    }

    pub(crate) async fn history(&mut self) -> Result<()> {
        self.client
            .list_history(self.request(Default::default()))
            .await?;
        Ok(())
    }

    pub(crate) async fn insights(&mut self) -> Result<()> {
        self.client
            .get_insights(self.request(Default::default()))
            .await?;
        Ok(())
    }

    async fn next_in_json(&self) -> Result<()> {
        let request = http::Request::post("/tactica.v1.TrainingService/NextPuzzle")
            .header("content-type", "application/json")
            .header("authorization", self.bearer.as_bytes())
            .body(Body::new("{}".to_owned()))?;
        let answer = self.channel.clone().oneshot(request).await?;
        ensure!(answer.status().is_success(), "{answer:?}");
        answer.into_body().collect().await?;
        Ok(())
    }

    fn request<T>(&self, message: T) -> Request<T> {
        let mut request = Request::new(message);
        request
            .metadata_mut()
            .insert("authorization", self.bearer.clone());
        request
    }

    /// How long CountPuzzles takes.
    pub(crate) async fn count(&mut self, filter: PuzzleFilter) -> Result<Duration> {
        let (start, filter) = (Instant::now(), Some(filter));
        let request = self.request(CountPuzzlesRequest { filter });
        self.client.count_puzzles(request).await?;
        Ok(start.elapsed())
    }

    /// Solves the Puzzle as often as the Player's strength says, or else plays a wrong Move.
    pub(crate) async fn attempt(&mut self, tally: &mut Tally) -> Result<()> {
        let start = Instant::now();
        let next = self
            .client
            .next_puzzle(self.request(NextPuzzleRequest::default()))
            .await?;
        tally.waits.push(start.elapsed());
        tally.calls += 1;
        let puzzle = next.into_inner().puzzle.context("no Puzzle")?;
        let row = puzzle
            .id
            .get(1..)
            .and_then(|id| self.rows.get(id))
            .context("an unknown Puzzle")?;
        let line: Vec<String> = row.line.split(' ').map(str::to_owned).collect();
        let solves = rand::random_bool(
            1.0 / (1.0 + 10f64.powf((f64::from(row.difficulty) - self.strength) / 400.0)),
        );
        let mut wrong = puzzle
            .legal_moves
            .into_iter()
            .find(|uci| !solves && *uci != line[1]);

        for played in (1..line.len()).step_by(2) {
            let uci = wrong.take().unwrap_or_else(|| line[played].clone());
            let request = PlayMoveRequest {
                puzzle_id: puzzle.id.clone(),
                line: line[..played].to_vec(),
                uci,
                ..Default::default()
            };
            tally.calls += 1;
            if self
                .client
                .play_move(self.request(request))
                .await?
                .into_inner()
                .verdict()
                != Verdict::Correct
            {
                break;
            }
        }
        tally.attempts += 1;
        Ok(())
    }
}

/// All play at once, until the time is up and each has finished its Attempt.
pub(crate) async fn train(players: &[Player], url: &str, time: Duration) -> Result<Tally> {
    let (start, mut clients) = (Instant::now(), JoinSet::new());
    for player in players {
        let mut player = Player {
            client: TrainingServiceClient::new(connect(url).await?),
            ..player.clone()
        };
        clients.spawn(async move {
            let mut tally = Tally::default();
            while start.elapsed() < time {
                player.change_account();
                player.attempt(&mut tally).await?;
            }
            Ok(tally)
        });
    }
    Tally::of(start, clients).await
}

/// All ask for their pending Puzzle again and again, over HTTP/2.
pub(crate) async fn resume(players: &[Player], in_json: bool, time: Duration) -> Result<Tally> {
    let (start, mut clients) = (Instant::now(), JoinSet::new());
    for mut player in players.iter().cloned() {
        clients.spawn(async move {
            let mut tally = Tally::default();
            while start.elapsed() < time {
                match in_json {
                    true => player.next_in_json().await?,
                    false => drop(
                        player
                            .client
                            .next_puzzle(player.request(Default::default()))
                            .await?,
                    ),
                }
                tally.calls += 1;
            }
            Ok(tally)
        });
    }
    Tally::of(start, clients).await
}

/// Calls that need no Session and do nothing: the health check.
pub(crate) async fn idle(url: &str, time: Duration) -> Result<Tally> {
    let (start, mut clients) = (Instant::now(), JoinSet::new());
    for _ in 0..CLIENTS {
        let mut client = HealthClient::new(connect(url).await?);
        clients.spawn(async move {
            let mut tally = Tally::default();
            while start.elapsed() < time {
                client.check(HealthCheckRequest::default()).await?;
                tally.calls += 1;
            }
            Ok(tally)
        });
    }
    Tally::of(start, clients).await
}

pub(crate) async fn first_answer(url: &str) -> Result<()> {
    TrainingServiceClient::new(connect(url).await?)
        .list_themes(tactica_proto::v1::ListThemesRequest::default())
        .await?;
    Ok(())
}
