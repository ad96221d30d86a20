//! `TrainingService`.

mod catalogue;
pub(crate) mod filter;
pub(crate) mod from_wire;
mod insights;
mod reports;
mod reviews;
pub(crate) mod to_wire;

use std::sync::Arc;

use tactica_proto::v1 as wire;
use tactica_proto::v1::training_service_server::TrainingService;
use tactica_training::{AccountId, PuzzleRating, Written};
use tonic::{Request, Response};

use crate::Services;
use crate::auth::Caller;
use crate::quota::Quotas;
use crate::refusal::Refusal;
use crate::route::{Reply, Route};

pub(crate) struct Service(pub(crate) Route, pub(crate) Arc<Quotas>);

#[tonic::async_trait]
impl TrainingService for Service {
    async fn next_puzzle(
        &self,
        request: Request<wire::NextPuzzleRequest>,
    ) -> Reply<wire::NextPuzzleResponse> {
        self.0.on_attempt(request, next_puzzle).await
    }

    async fn get_attempt(
        &self,
        request: Request<wire::GetAttemptRequest>,
    ) -> Reply<wire::GetAttemptResponse> {
        self.0.on_attempt(request, get_attempt).await
    }

    async fn play_move(
        &self,
        request: Request<wire::PlayMoveRequest>,
    ) -> Reply<wire::PlayMoveResponse> {
        self.0.on_attempt(request, play_move).await
    }

    async fn take_hint(
        &self,
        request: Request<wire::TakeHintRequest>,
    ) -> Reply<wire::TakeHintResponse> {
        self.0.on_attempt(request, take_hint).await
    }

    async fn show_solution(
        &self,
        request: Request<wire::ShowSolutionRequest>,
    ) -> Reply<wire::ShowSolutionResponse> {
        self.0.on_attempt(request, show_solution).await
    }

    async fn start_replay(
        &self,
        request: Request<wire::StartReplayRequest>,
    ) -> Reply<wire::StartReplayResponse> {
        self.0.as_player(request, start_replay).await
    }

    async fn list_history(
        &self,
        request: Request<wire::ListHistoryRequest>,
    ) -> Reply<wire::ListHistoryResponse> {
        self.0.as_caller(request, list_history).await
    }

    async fn get_rating(
        &self,
        request: Request<wire::GetRatingRequest>,
    ) -> Reply<wire::GetRatingResponse> {
        self.0.as_caller(request, get_rating).await
    }

    async fn list_themes(
        &self,
        request: Request<wire::ListThemesRequest>,
    ) -> Reply<wire::ListThemesResponse> {
        Ok(Response::new(catalogue::list_themes(
            self.0.services(),
            request.get_ref(),
        )))
    }

    async fn next_review(
        &self,
        request: Request<wire::NextReviewRequest>,
    ) -> Reply<wire::NextReviewResponse> {
        self.0.as_player(request, reviews::next_review).await
    }

    async fn count_reviews(
        &self,
        request: Request<wire::CountReviewsRequest>,
    ) -> Reply<wire::CountReviewsResponse> {
        self.0.as_player(request, reviews::count_reviews).await
    }

    async fn count_puzzles(
        &self,
        request: Request<wire::CountPuzzlesRequest>,
    ) -> Reply<wire::CountPuzzlesResponse> {
        self.0.as_player(request, catalogue::count_puzzles).await
    }

    async fn list_openings(
        &self,
        request: Request<wire::ListOpeningsRequest>,
    ) -> Reply<wire::ListOpeningsResponse> {
        self.0.as_player(request, catalogue::list_openings).await
    }

    async fn get_insights(
        &self,
        request: Request<wire::GetInsightsRequest>,
    ) -> Reply<wire::GetInsightsResponse> {
        self.0.as_caller(request, insights::get_insights).await
    }

    async fn report_puzzle(
        &self,
        request: Request<wire::ReportPuzzleRequest>,
    ) -> Reply<wire::ReportPuzzleResponse> {
        let quotas = Arc::clone(&self.1);
        let answer = self
            .0
            .as_player(request, move |services, account, request| {
                reports::report_puzzle(services, &quotas, account, &request)
            });
        answer.await
    }
}

fn next_puzzle(
    services: &Services,
    account: AccountId,
    request: wire::NextPuzzleRequest,
) -> Result<wire::NextPuzzleResponse, Refusal> {
    let next = services
        .trainer
        .next_wanted(account, &filter::wanted(request)?)
        .map_err(filter::opening_in("filter.opening"))?;
    Ok(wire::NextPuzzleResponse {
        puzzle: Some(to_wire::puzzle(next.puzzle)),
        rating: Some(to_wire::rating(next.rating)),
        resumed: next.resumed,
        far_from_level: next.far_from_level,
    })
}

fn get_attempt(
    services: &Services,
    account: AccountId,
    request: wire::GetAttemptRequest,
) -> Result<wire::GetAttemptResponse, Refusal> {
    let id = (!request.puzzle_id.is_empty()).then(|| from_wire::puzzle_id(&request.puzzle_id));
    let view = services
        .trainer
        .attempt(account, id.transpose()?.as_ref())?;
    Ok(wire::GetAttemptResponse {
        puzzle: Some(to_wire::puzzle(view.puzzle)),
        rating: Some(to_wire::rating(view.rating)),
        outcome: view.outcome.map(to_wire::outcome),
        details: view.details.map(to_wire::details),
        ending: to_wire::ending(view.ending).into(),
        wrong_move: view.wrong_move.map(to_wire::step),
    })
}

fn play_move(
    services: &Services,
    account: AccountId,
    request: wire::PlayMoveRequest,
) -> Result<wire::PlayMoveResponse, Refusal> {
    let id = from_wire::puzzle_id(&request.puzzle_id)?;
    let (mode, line) = (
        from_wire::mode(request.mode)?,
        from_wire::line(&request.line)?,
    );
    let trainer = &services.trainer;
    let answer = match from_wire::written(&request.uci, &request.san)? {
        Written::Uci(uci) => trainer.play_move(account, &id, mode, &line, uci)?,
        Written::San(san) => trainer.play_san(account, &id, mode, &line, san)?,
    };
    Ok(to_wire::move_answer(answer))
}

fn take_hint(
    services: &Services,
    account: AccountId,
    request: wire::TakeHintRequest,
) -> Result<wire::TakeHintResponse, Refusal> {
    let id = from_wire::puzzle_id(&request.puzzle_id)?;
    let (mode, line) = (
        from_wire::mode(request.mode)?,
        from_wire::line(&request.line)?,
    );
    let hint = services.trainer.take_hint(account, &id, mode, &line)?;
    Ok(wire::TakeHintResponse {
        square: hint.square.to_string(),
        outcome: hint.outcome.map(to_wire::outcome),
        details: Some(to_wire::details(hint.details)),
    })
}

fn show_solution(
    services: &Services,
    account: AccountId,
    request: wire::ShowSolutionRequest,
) -> Result<wire::ShowSolutionResponse, Refusal> {
    let id = from_wire::puzzle_id(&request.puzzle_id)?;
    let (mode, line) = (
        from_wire::mode(request.mode)?,
        from_wire::line(&request.line)?,
    );
    let solution = services.trainer.show_solution(account, &id, mode, &line)?;
    Ok(wire::ShowSolutionResponse {
        remaining: solution.remaining.into_iter().map(to_wire::step).collect(),
        outcome: solution.outcome.map(to_wire::outcome),
        details: Some(to_wire::details(solution.details)),
    })
}

fn start_replay(
    services: &Services,
    account: AccountId,
    request: wire::StartReplayRequest,
) -> Result<wire::StartReplayResponse, Refusal> {
    let replay = services
        .trainer
        .start_replay(account, &from_wire::puzzle_id(&request.puzzle_id)?)?;
    Ok(wire::StartReplayResponse {
        puzzle: Some(to_wire::puzzle(replay.puzzle)),
        rating: Some(to_wire::rating(replay.rating)),
        details: Some(to_wire::details(replay.details)),
    })
}

fn list_history(
    services: &Services,
    caller: Caller,
    request: wire::ListHistoryRequest,
) -> Result<wire::ListHistoryResponse, Refusal> {
    let query = from_wire::history_query(request)?;
    let Some(account) = caller.account_to_read(services)? else {
        return Ok(wire::ListHistoryResponse::default());
    };
    let page = services.trainer.history(account, &query)?;
    Ok(wire::ListHistoryResponse {
        entries: page
            .entries
            .into_iter()
            .map(to_wire::history_entry)
            .collect(),
        next_page_token: page.next_page_token.unwrap_or_default(),
    })
}

fn get_rating(
    services: &Services,
    caller: Caller,
    _: wire::GetRatingRequest,
) -> Result<wire::GetRatingResponse, Refusal> {
    let rating = match caller.account_to_read(services)? {
        Some(account) => services.trainer.rating(account)?,
        None => PuzzleRating::default(),
    };
    Ok(wire::GetRatingResponse {
        rating: Some(to_wire::rating(rating)),
    })
}
