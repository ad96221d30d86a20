//! Searches a position deeply for its one good Move.

use tactica_chess::{Move, Position};
use tactica_engine::{Engine, Score, Search};

use super::bar::{self, Bar};
use super::{Recipe, Stop};
use crate::RejectionReason;

/// One search of a position, and what decides without the next.
struct Rung {
    search: Search,
    give_up_below: Bar,
    accept_above: Option<Bar>,
}

fn ladder(recipe: Recipe) -> Vec<Rung> {
    let rung = |search, give_up_below, accept_above| Rung {
        search,
        give_up_below,
        accept_above,
    };
    match recipe {
        Recipe::Frugal => vec![
            rung(Search::depth(11).max_nodes(25_000), Bar::HOPEFUL, None),
            rung(
                Search::depth(15).max_nodes(100_000).warm(true),
                Bar::HOPEFUL,
                Some(Bar::CLEAR),
            ),
            rung(
                Search::depth(20).max_nodes(400_000).warm(true),
                Bar::FAIR,
                None,
            ),
        ],
        Recipe::Classic => vec![rung(Search::depth(20), Bar::FAIR, None)],
    }
}

/// The one good Move and its score. `setup` is the opponent's Move, if this is the Puzzle's start.
pub(super) fn confirm(
    engine: &mut Engine,
    recipe: Recipe,
    position: &Position,
    setup: Option<Move>,
) -> Result<(Move, Score), Stop> {
    let (mates, others): (Vec<_>, Vec<_>) = position
        .legal_moves()
        .into_iter()
        .partition(|&legal| bar::mates(position, legal));
    let mate = mates.first().map(|&mate| (mate, Score::MateIn(1)));
    match mate {
        // The Player has already found what there was to find.
        Some(mate) if setup.is_none() => return Ok(mate),
        Some(_) if others.is_empty() => return Err(RejectionReason::NotUnique.into()),
        _ => {}
    }
    let mut found = Err(RejectionReason::NotUnique.into());
    for rung in ladder(recipe) {
        // Every mate in one is a solution, so its rival is the best Move that is none.
        let search = if mate.is_some() {
            rung.search.among(others.clone())
        } else {
            rung.search.lines(2)
        };
        let analysis = engine.search(position, &search.with_retry())?;
        let top = analysis.best();
        let ((best, score), second) = match mate {
            Some(mate) => (mate, Some(top.score())),
            None => (
                (top.first(), top.score()),
                analysis.second().map(|line| line.score()),
            ),
        };
        rung.give_up_below.judge(score, second)?;
        if setup.is_some_and(|setup| bar::is_recapture(setup, position, best)) {
            return Err(RejectionReason::Recapture.into());
        }
        found = Ok((best, score));
        if rung
            .accept_above
            .is_some_and(|bar| bar.judge(score, second).is_ok())
        {
            break;
        }
    }
    found
}
