//! From a position of either game to the answer that is printed.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;
use tactica_chess::{Position as Chess, Uci};
use tactica_mate::{Crew, Game, Options, Outcome, Proof, Prover, Solver, Verdict};
use tactica_xiangqi::Position as Xiangqi;

use super::position::{self, GameName, Position};

/// What is asked of every position.
#[derive(Clone, Copy)]
pub(super) struct Question<'a> {
    pub(super) game: Option<GameName>,
    pub(super) options: Options,
    pub(super) max_plies: u32,
    pub(super) any: bool,
    pub(super) proof: bool,
    /// The jobs that a hard position may take.
    pub(super) crew: Option<&'a Crew>,
}

#[derive(Debug, Default, Serialize)]
pub(super) struct Answer {
    result: &'static str,
    plies: Option<u32>,
    shortest: bool,
    keys: Vec<String>,
    line: Vec<String>,
    nodes: u64,
    fen: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    row: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    proof: Option<BTreeMap<String, String>>,
    #[serde(skip)]
    max_plies: u32,
    #[serde(skip)]
    any: bool,
}

/// One thread's search. It keeps one game's at a time, to stay within the memory limit.
#[derive(Default)]
pub(super) struct Searches {
    chess: Option<Search<Chess>>,
    xiangqi: Option<Search<Xiangqi>>,
}

enum Search<G: Game> {
    Exact(Solver<G>),
    Any(Prover<G>),
}

impl Searches {
    pub(super) fn answer(&mut self, text: &str, question: Question<'_>) -> anyhow::Result<Answer> {
        Ok(match Position::read(text, question.game)? {
            Position::Chess(position) => {
                self.xiangqi = None;
                question.put(&mut self.chess, &position, |mv| Uci::from(mv).to_string())
            }
            Position::Xiangqi(position) => {
                self.chess = None;
                question.put(&mut self.xiangqi, &position, |mv| mv.to_string())
            }
        })
    }
}

impl Question<'_> {
    fn put<G: Game<Move: Send> + Send + Sync + fmt::Display>(
        self,
        search: &mut Option<Search<G>>,
        position: &G,
        spell: fn(G::Move) -> String,
    ) -> Answer {
        let search = search.get_or_insert_with(|| match self.any {
            true => Search::Any(Prover::new(self.options)),
            false => Search::Exact(Solver::new(self.options)),
        });
        let mut answer = Answer {
            result: "unknown",
            fen: position.to_string(),
            max_plies: self.max_plies,
            any: self.any,
            ..Answer::default()
        };
        let mut mated = |keys: &[G::Move], line: &[G::Move], proof: Option<Proof<G>>| {
            answer.result = "mate";
            answer.plies = Some(line.len() as u32);
            answer.keys = keys.iter().copied().map(spell).collect();
            answer.keys.sort();
            answer.line = line.iter().copied().map(spell).collect();
            answer.proof = proof.map(|proof| {
                let moves = proof.moves();
                moves
                    .map(|(at, mv)| (position::name(&at), spell(mv)))
                    .collect()
            });
        };
        match search {
            Search::Exact(solver) => {
                let verdict = match self.crew {
                    Some(crew) => solver.solve_with(position, self.max_plies, crew),
                    None => solver.solve(position, self.max_plies),
                };
                match verdict {
                    Verdict::Mate(mate) => {
                        let proof = self.proof.then(|| solver.proof(position, &mate));
                        mated(&mate.keys, &mate.line, proof.flatten());
                        answer.shortest = true;
                    }
                    Verdict::None => answer.result = "none",
                    Verdict::Unknown => {}
                }
                answer.nodes = solver.nodes();
            }
            Search::Any(prover) => {
                let outcome = match self.crew {
                    Some(crew) => prover.prove_with(position, self.max_plies, crew),
                    None => prover.prove(position, self.max_plies),
                };
                match outcome {
                    Outcome::Mate {
                        proof, shortest, ..
                    } => {
                        let line = proof.line();
                        mated(
                            line.get(..1).unwrap_or_default(),
                            &line,
                            self.proof.then_some(proof),
                        );
                        answer.shortest = shortest;
                    }
                    Outcome::None => answer.result = "none",
                    _ => {}
                }
                answer.nodes = prover.nodes();
            }
        }
        answer
    }
}

impl Answer {
    pub(super) fn on_row(self, row: usize) -> Self {
        Self {
            row: Some(row),
            ..self
        }
    }

    pub(super) fn is_unknown(&self) -> bool {
        self.result == "unknown"
    }
}

/// "1 ply", or "3 plies".
pub(super) fn plies(count: u32) -> String {
    format!("{count} {}", if count == 1 { "ply" } else { "plies" })
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(row) = self.row {
            write!(f, "{row}: ")?;
        }
        match (self.plies.map(plies), self.result) {
            (Some(plies), _) => {
                write!(f, "mate in {plies}: {}; ", self.line.join(" "))?;
                match (self.any, self.shortest, self.keys.len()) {
                    (true, true, _) => f.write_str("none is shorter")?,
                    (true, false, _) => f.write_str("a shorter one may exist")?,
                    (false, _, 1) => write!(f, "key {}", self.keys.join(" "))?,
                    (false, _, _) => write!(f, "keys {}", self.keys.join(" "))?,
                }
            }
            (None, "none") => write!(f, "none: no mate within {}", plies(self.max_plies))?,
            (None, _) => f.write_str("unknown: out of time or nodes")?,
        }
        write!(f, " ({} nodes)", self.nodes)?;
        for (position, mv) in self.proof.iter().flatten() {
            write!(f, "\n  {position}: {mv}")?;
        }
        Ok(())
    }
}
