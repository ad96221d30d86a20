//! Checks a Puzzle without trusting whatever made it.

use std::time::Duration;

use tactica_chess::{Move, Position};
use tactica_engine::{Analysis, Engine, Score, Search, SearchError};
use tactica_training::Puzzle;

use crate::WINNING;

const DEPTH: u8 = 22;
/// By how many centipawns a sound Move leads the next best.
const GAP: i32 = 100;

/// Searches every Move of the Player's at depth 22, with two lines and an empty hash table.
#[derive(Clone, Debug)]
pub struct Verifier {
    search: Search,
}

/// Why a Puzzle is unsound.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("Move {number} ({played}): {flaw}")]
#[non_exhaustive]
pub struct FlawedMove {
    /// Which of the Player's Moves it concerns, from 1.
    pub number: usize,
    /// That Move, in SAN.
    pub played: String,
    /// What is wrong with it.
    pub flaw: Flaw,
}

/// What is wrong with one Move of the Player's. Other Moves are in SAN.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Flaw {
    /// The first Move is no choice.
    #[error("it is the only legal Move")]
    OnlyMove,
    /// The search prefers another Move.
    #[error("the engine prefers {best} ({score})")]
    #[non_exhaustive]
    NotBest {
        /// That Move.
        best: String,
        /// Its score.
        score: Score,
    },
    /// Another Move is within 100 centipawns, or both force mate.
    #[error("{second} ({second_score} against {score}) is as good")]
    #[non_exhaustive]
    NotUnique {
        /// The score of the line's Move.
        score: Score,
        /// The other Move.
        second: String,
        /// Its score.
        second_score: Score,
    },
    /// The best Move gets less than 200 centipawns.
    #[error("the best Move does not win ({0})")]
    NotWinning(Score),
    /// In a Puzzle tagged `equality`, the best Move leaves the opponent 200 centipawns ahead.
    #[error("the best Move does not hold ({0})")]
    NotHolding(Score),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Goal {
    Win,
    Hold,
}

/// The miner's: repeatable, with 3.5 million nodes, or 6 seconds at 0.6 million a second.
impl Default for Verifier {
    fn default() -> Self {
        Self::repeatable(3_500_000)
    }
}

impl Verifier {
    /// Gives each position at most this long. A busy machine then searches less deeply.
    pub fn timed(time: Duration) -> Self {
        Self {
            search: Search::depth(DEPTH).lines(2).with_retry().max_time(time),
        }
    }

    /// Gives each position at most this many nodes, so that the verdict is always the same.
    pub fn repeatable(nodes: u64) -> Self {
        Self {
            search: Search::depth(DEPTH).lines(2).with_retry().max_nodes(nodes),
        }
    }

    /// Everything that makes the Puzzle unsound; nothing if it is sound.
    ///
    /// # Errors
    /// If the engine fails twice on one position.
    pub fn verify(
        &self,
        engine: &mut Engine,
        puzzle: &Puzzle,
    ) -> Result<Vec<FlawedMove>, SearchError> {
        let equality = puzzle.themes().keys().any(|key| key == "equality");
        let goal = if equality { Goal::Hold } else { Goal::Win };
        let mut position = puzzle.start().clone();
        let mut problems = Vec::new();
        for (ply, &played) in puzzle.line().iter().enumerate() {
            let after = position.after(played);
            if ply % 2 == 1 {
                let mut flaws = Vec::new();
                if ply == 1 && position.legal_moves().len() == 1 {
                    flaws.push(Flaw::OnlyMove);
                }
                // No search can improve on a checkmate, and any other one solves the Puzzle too.
                if !after.is_checkmate() {
                    flaws.extend(self::flaws(
                        &position,
                        played,
                        &self.search(engine, &position)?,
                        goal,
                    ));
                }
                let number = ply.div_ceil(2);
                problems.extend(flaws.into_iter().map(|flaw| FlawedMove {
                    number,
                    played: position.san(played),
                    flaw,
                }));
            }
            position = after;
        }
        Ok(problems)
    }

    pub(crate) fn search(
        &self,
        engine: &mut Engine,
        position: &Position,
    ) -> Result<Analysis, SearchError> {
        engine.search(position, &self.search)
    }
}

pub(crate) fn flaws(
    position: &Position,
    played: Move,
    analysis: &Analysis,
    goal: Goal,
) -> Vec<Flaw> {
    let mut flaws = Vec::new();
    let score = analysis.best().score();
    if analysis.best().first() != played {
        flaws.push(Flaw::NotBest {
            best: position.san(analysis.best().first()),
            score,
        });
    } else if let Some(second) = analysis
        .second()
        .filter(|second| !score.leads(second.score(), GAP))
    {
        flaws.push(Flaw::NotUnique {
            score,
            second: position.san(second.first()),
            second_score: second.score(),
        });
    }
    match goal {
        Goal::Win if score < WINNING => flaws.push(Flaw::NotWinning(score)),
        Goal::Hold if score.for_opponent() >= WINNING => flaws.push(Flaw::NotHolding(score)),
        _ => {}
    }
    flaws
}
