//! `RunService`.

pub(crate) mod to_wire;

use std::sync::Arc;

use tactica_proto::v1 as wire;
use tactica_proto::v1::run_service_server::RunService;
use tactica_runs::{Error, Kind, RunId, Runs, Start};
use tactica_training::AccountId;
use tonic::Request;

use crate::Services;
use crate::page::Page;
use crate::quota::Quotas;
use crate::refusal::Refusal;
use crate::route::{Check, Reply, Route};
use crate::sets::set_id;
use crate::training::{self, from_wire};

const MAX_ENTRIES: usize = 200;

pub(crate) struct Service(pub(crate) Route, pub(crate) Arc<Quotas>);

#[tonic::async_trait]
impl RunService for Service {
    async fn start_run(
        &self,
        request: Request<wire::StartRunRequest>,
    ) -> Reply<wire::StartRunResponse> {
        let quotas = Arc::clone(&self.1);
        let start = move |services: &Services, account, request| {
            start_run(services, &quotas, account, request)
        };
        self.0.as_player(request, start).await
    }

    async fn get_run(&self, request: Request<wire::GetRunRequest>) -> Reply<wire::GetRunResponse> {
        self.0.as_player(request, get_run).await
    }

    async fn play_run_move(
        &self,
        request: Request<wire::PlayRunMoveRequest>,
    ) -> Reply<wire::PlayRunMoveResponse> {
        self.0.unchecked(request, play_run_move).await
    }

    async fn skip_run_puzzle(
        &self,
        request: Request<wire::SkipRunPuzzleRequest>,
    ) -> Reply<wire::SkipRunPuzzleResponse> {
        self.0.unchecked(request, skip_run_puzzle).await
    }

    async fn end_run(&self, request: Request<wire::EndRunRequest>) -> Reply<wire::EndRunResponse> {
        self.0.as_player(request, end_run).await
    }

    async fn list_runs(
        &self,
        request: Request<wire::ListRunsRequest>,
    ) -> Reply<wire::ListRunsResponse> {
        self.0.as_player(request, list_runs).await
    }
}

fn runs(services: &Services) -> Result<&Runs, Refusal> {
    (services.sets.as_ref().map(|sets| sets.runs())).ok_or_else(|| Refusal::not_served("Runs"))
}

fn run_id(text: &str) -> Result<RunId, Refusal> {
    Ok(RunId(text.parse().map_err(|_| Error::RunNotFound)?))
}

/// Checks the token together with the read of a Run that is being played.
fn on_turn<T>(
    services: &Services,
    check: Check<'_>,
    id: &str,
    index: u32,
    play: impl FnOnce(&Runs, AccountId, RunId) -> Result<T, Refusal>,
) -> Result<T, Refusal> {
    let account = || check()?.own_account();
    match (run_id(id), runs(services)) {
        (Ok(id), Ok(runs)) => runs.foreseeing(id, index, |runs| play(runs, account()?, id)),
        (Err(refusal), _) | (_, Err(refusal)) => account().and(Err(refusal)),
    }
}

fn kind(number: i32, set: &str) -> Result<Kind, Refusal> {
    match wire::RunKind::try_from(number) {
        Ok(wire::RunKind::Storm) => Ok(Kind::Storm),
        Ok(wire::RunKind::Streak) => Ok(Kind::Streak),
        Ok(wire::RunKind::Daily) => Ok(Kind::Daily),
        Ok(wire::RunKind::Set) => Ok(Kind::Set(set_id(set)?)),
        _ => Err(Refusal::invalid_field(
            "kind",
            "name a storm, a streak, a Set or the daily Puzzle",
        )),
    }
}

/// A negative one is as stale as any other that the Run has not reached.
fn index(number: i32) -> u32 {
    number.cast_unsigned()
}

fn start_run(
    services: &Services,
    quotas: &Quotas,
    account: AccountId,
    request: wire::StartRunRequest,
) -> Result<wire::StartRunResponse, Refusal> {
    let mut start = Start::from(kind(request.kind, &request.set_id)?);
    (start.failed_only, start.shuffle) = (request.failed_only, request.shuffle);
    let started = runs(services)?.start(account, &start, quotas.run(account))?;
    Ok(wire::StartRunResponse {
        run: Some(to_wire::run(started.view)),
        resumed: started.resumed,
    })
}

fn get_run(
    services: &Services,
    account: AccountId,
    request: wire::GetRunRequest,
) -> Result<wire::GetRunResponse, Refusal> {
    let from = (request.from_index.try_into())
        .map_err(|_| Refusal::invalid_field("from_index", "it cannot be negative"))?;
    let (view, entries) =
        runs(services)?.get(account, run_id(&request.run_id)?, from, MAX_ENTRIES)?;
    Ok(wire::GetRunResponse {
        run: Some(to_wire::run(view)),
        entries: entries.into_iter().map(to_wire::entry).collect(),
    })
}

fn play_run_move(
    services: &Services,
    check: Check<'_>,
    request: wire::PlayRunMoveRequest,
) -> Result<wire::PlayRunMoveResponse, Refusal> {
    let index = index(request.index);
    let answer = on_turn(
        services,
        check,
        &request.run_id,
        index,
        |runs, account, id| {
            let line = from_wire::line(&request.line)?;
            let written = from_wire::written(&request.uci, &request.san)?;
            Ok(runs.play(account, id, index, &line, written)?)
        },
    )?;
    Ok(wire::PlayRunMoveResponse {
        verdict: training::to_wire::verdict(answer.verdict).into(),
        played: Some(training::to_wire::step(answer.played)),
        reply: answer.reply.map(training::to_wire::step),
        entry: answer.entry.map(to_wire::entry),
        run: Some(to_wire::run(answer.view)),
    })
}

fn skip_run_puzzle(
    services: &Services,
    check: Check<'_>,
    request: wire::SkipRunPuzzleRequest,
) -> Result<wire::SkipRunPuzzleResponse, Refusal> {
    let index = index(request.index);
    let skip = |runs: &Runs, account, id| Ok(runs.skip(account, id, index)?);
    let (entry, view) = on_turn(services, check, &request.run_id, index, skip)?;
    Ok(wire::SkipRunPuzzleResponse {
        entry: Some(to_wire::entry(entry)),
        run: Some(to_wire::run(view)),
    })
}

fn end_run(
    services: &Services,
    account: AccountId,
    request: wire::EndRunRequest,
) -> Result<wire::EndRunResponse, Refusal> {
    let view = runs(services)?.end(account, run_id(&request.run_id)?)?;
    Ok(wire::EndRunResponse {
        run: Some(to_wire::run(view)),
    })
}

fn list_runs(
    services: &Services,
    account: AccountId,
    request: wire::ListRunsRequest,
) -> Result<wire::ListRunsResponse, Refusal> {
    let kind = kind(request.kind, &request.set_id)?;
    let list = (account, request.kind, kind.set());
    let page = Page::new(list, request.page_size, &request.page_token)?;
    let before = RunId(page.after.map_or(i64::MAX, u64::cast_signed));
    let (mut views, best) = runs(services)?.list(account, kind, before, page.size + 1)?;
    Ok(wire::ListRunsResponse {
        next_page_token: page.cut(&mut views, |view| view.run.id.0.cast_unsigned()),
        runs: views.into_iter().map(to_wire::run).collect(),
        best: best.map(to_wire::run),
    })
}
