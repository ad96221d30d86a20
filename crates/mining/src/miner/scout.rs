//! Looks ahead cheaply, so that only a line with a point is verified.

use tactica_chess::Position;
use tactica_engine::{Engine, Search, SearchError};

use super::bar::Bar;
use super::confirm::confirm;
use super::line::{Choice, WinningLine};
use super::{Recipe, Stop};
use crate::RejectionReason;

/// A reply this close to the best may be the best at a greater depth.
const CLOSE_CENTIPAWNS: i32 = 50;

/// Extends the lines of one candidate, and searches no position twice.
pub(super) struct Scout {
    recipe: Recipe,
    answers: Vec<(Position, Bar, Result<Choice, RejectionReason>)>,
}

impl Scout {
    /// A scout that knows the `first` Move of the position that the Player `faced`.
    pub(super) fn new(recipe: Recipe, faced: &Position, bar: Bar, first: Choice) -> Self {
        Self {
            recipe,
            answers: vec![(faced.clone(), bar, Ok(first))],
        }
    }

    /// Makes sure that a `line` with no Move yet may reach a point.
    ///
    /// A lost position has several replies that are about as bad, and a shallow search picks any.
    /// So one that leads to a point is enough here: verification will name the reply.
    pub(super) fn find_point(
        &mut self,
        engine: &mut Engine,
        line: &WinningLine,
    ) -> Result<(), Stop> {
        let Err(reason) = self.plan(engine, line)?.to_point() else {
            return Ok(());
        };
        let (Recipe::Frugal, RejectionReason::NoPoint, Some((faced, _, Ok(first)))) =
            (self.recipe, reason, self.answers.first().cloned())
        else {
            return Err(reason.into());
        };
        let after = faced.after(first.played);
        if after.legal_moves().len() < 2 {
            return Err(reason.into());
        }
        let search = Search::depth(14).max_nodes(100_000).lines(3);
        let replies = engine.search(&after, &search.warm(true).with_retry())?;
        let best = replies.best().score();
        for reply in replies.lines() {
            if best.leads(reply.score(), CLOSE_CENTIPAWNS) {
                break;
            }
            self.answers[0].2 = Ok(Choice {
                expected: reply.moves().to_vec(),
                ..first
            });
            if self.plan(engine, line)?.to_point().is_ok() {
                return Ok(());
            }
        }
        Err(reason.into())
    }

    /// How the line is likely to go on.
    pub(super) fn plan(
        &mut self,
        engine: &mut Engine,
        line: &WinningLine,
    ) -> Result<WinningLine, SearchError> {
        line.clone().extend(|position, bar| {
            let mut answers = self.answers.iter();
            if let Some((_, _, answer)) = answers.find(|it| it.0 == *position && it.1 == bar) {
                return Ok(answer.clone()?);
            }
            let answer = match confirm(engine, self.recipe, bar, position, None) {
                Ok(choice) => Ok(choice),
                Err(Stop::Rejected(reason)) => Err(reason),
                Err(failed) => return Err(failed),
            };
            self.answers.push((position.clone(), bar, answer.clone()));
            Ok(answer?)
        })
    }
}
