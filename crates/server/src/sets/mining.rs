//! The calls that fill a Set from a player's games, and the job that does it.

use std::time::Duration;

use tactica_chess::{Color, pgn::Game};
use tactica_coach::Language;
use tactica_engine::Launcher;
use tactica_mining::mistakes::{Finder, study};
use tactica_proto::v1::{self as wire, ErrorReason};
use tactica_sets::mining::{Mining, Minings, Order, State};
use tactica_training::AccountId;

use super::{puzzles::note, set_id};
use crate::account::refuse_trial;
use crate::background::Fault;
use crate::quota::Quotas;
use crate::refusal::Refusal;
use crate::{Progress, Services};

/// Longer than the coach's, since nobody waits and the searches are deeper.
const SEARCH_DEADLINE: Duration = Duration::from_secs(300);

pub(super) fn start(
    services: &Services,
    account: AccountId,
    request: wire::StartMiningRequest,
    quotas: &Quotas,
    max_upload_bytes: usize,
) -> Result<wire::StartMiningResponse, Refusal> {
    let (minings, id) = (minings(services)?, set_id(&request.set_id)?);
    refuse_trial(&services.accounts, account, "mine games")?;
    if services.engines.is_none() {
        let message = "mining needs a chess engine, and this server has none";
        return Err(Refusal::new(ErrorReason::NoEngine, message));
    } else if services.jobs.is_none() {
        return Err(Refusal::not_served("background jobs"));
    } else if request.games.len() > max_upload_bytes {
        return Err(Refusal::too_long(max_upload_bytes));
    }
    let mut order = Order::of(request.games);
    order.player = request.player;
    order.request_id = request.request_id;
    order.language_code = request.language_code;
    let mining = shown(&minings.start(account, id, order, quotas.games(account))?);
    Ok(wire::StartMiningResponse { mining })
}

pub(super) fn get(
    services: &Services,
    account: AccountId,
    request: wire::GetMiningRequest,
) -> Result<wire::GetMiningResponse, Refusal> {
    let mining = shown(&minings(services)?.get(account, set_id(&request.set_id)?)?);
    Ok(wire::GetMiningResponse { mining })
}

pub(super) fn cancel(
    services: &Services,
    account: AccountId,
    request: wire::CancelMiningRequest,
) -> Result<wire::CancelMiningResponse, Refusal> {
    let mining = shown(&minings(services)?.cancel(account, set_id(&request.set_id)?)?);
    Ok(wire::CancelMiningResponse { mining })
}

/// Has this server take its share of the Minings, if it has an engine. A turn is one game, after
/// which the job goes to the back of the queue.
pub(crate) fn add_job(services: &mut Services, nodes: u64) {
    let (Some(minings), Some(engines)) = (services.minings.clone(), &services.engines) else {
        return;
    };
    let launcher = engines.launcher().deadline(SEARCH_DEADLINE);
    let work = move |target: &str| -> Result<Progress, Fault> {
        let has_more = minings.take_turn(target, |game, side, language| {
            let finder = (Finder::default().nodes(nodes)).language(Language::from_tag(language));
            let study = mine(&launcher, finder, game, side);
            (study.inspect_err(|error| tracing::warn!(%error, "cannot mine a game"))).ok()
        })?;
        Ok(match has_more {
            true => Progress::AgainAfter(Duration::ZERO),
            false => Progress::Finished,
        })
    };
    services.jobs = services.jobs.take().map(|jobs| jobs.on(Mining::JOB, work));
}

/// On an engine of its own, so that the coach never waits for one.
fn mine(launcher: &Launcher, finder: Finder, game: &Game, side: Color) -> Result<String, Fault> {
    Ok(study(&finder.find(&mut launcher.start()?, game, side)?))
}

fn minings(services: &Services) -> Result<&Minings, Refusal> {
    (services.minings.as_deref()).ok_or_else(|| Refusal::not_served("mining"))
}

fn shown(mining: &Mining) -> Option<wire::Mining> {
    let state = match mining.state {
        State::Waiting => wire::MiningState::Waiting,
        State::Running => wire::MiningState::Running,
        State::Done => wire::MiningState::Done,
        State::Cancelled => wire::MiningState::Cancelled,
        State::Failed => wire::MiningState::Failed,
    };
    Some(wire::Mining {
        state: state.into(),
        game_count: mining.game_count.into(),
        done_game_count: mining.done_count.into(),
        added_count: mining.added_count.into(),
        notes: mining.notes.iter().map(note).collect(),
    })
}
