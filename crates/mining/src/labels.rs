//! Recomputes a Puzzle's curated Themes.
//!
//! ```
//! use tactica_training::Puzzle;
//!
//! let fen = "r5k1/5ppp/8/8/8/8/5PPP/4R1K1 b - - 0 1";
//! let puzzle = Puzzle::parse("mine", fen, "a8a2 e1e8", 1500, 80, "fork homework")?;
//! let puzzle = tactica_mining::labels::tag(puzzle, None)?;
//! assert_eq!(puzzle.themes().as_str(), "backRankMate endgame homework mateIn1");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use tactica_chess::Position;
use tactica_engine::{Engine, Score, Search, SearchError};
use tactica_themes::{
    Line, Theme,
    zugzwang::{self, Candidate, Chances},
};
use tactica_training::{Puzzle, PuzzleError, Themes};

/// A pair of searches, after which a relief outside `doubtful` settles the question.
struct Stage {
    nodes: u64,
    doubtful: std::ops::Range<f64>,
}

/// Nearly all candidates end at the first stage. The last one always decides.
const STAGES: [Stage; 4] = [
    Stage {
        nodes: 3_000,
        doubtful: -0.1..f64::INFINITY,
    },
    Stage {
        nodes: 25_000,
        doubtful: 0.02..0.8,
    },
    Stage {
        nodes: 150_000,
        doubtful: 0.12..0.5,
    },
    Stage {
        nodes: 600_000,
        doubtful: 0.0..0.0,
    },
];

/// An opponent who is this lost even after passing has nothing to gain by it.
const HOPELESS: i32 = -650;

/// The Puzzle with the curated Themes that its line earns. Other Themes stay, and so does
/// `zugzwang` unless a verdict from [`is_zugzwang`] is given.
///
/// # Errors
/// If the Puzzle would have more Themes than one can hold.
pub fn tag(puzzle: Puzzle, zugzwang: Option<bool>) -> Result<Puzzle, PuzzleError> {
    let earned = tactica_themes::tag(&line_of(&puzzle));
    let zugzwang = zugzwang.unwrap_or_else(|| puzzle.themes().contains(Theme::Zugzwang));
    let curated = earned.iter().chain(zugzwang.then_some(Theme::Zugzwang));
    let others = (puzzle.themes().keys()).filter(|key| key.parse::<Theme>().is_err());
    let themes = Themes::from_keys(others.chain(curated.map(|theme| theme.key())))?;
    Ok(puzzle.with_themes(themes))
}

/// Whether the Puzzle earns `zugzwang`. The searches are limited by nodes, so one engine version
/// always gives the same verdict. Most Puzzles need none.
///
/// # Errors
/// If the engine fails twice on one position.
pub fn is_zugzwang(engine: &mut Engine, puzzle: &Puzzle) -> Result<bool, SearchError> {
    for candidate in zugzwang::candidates(&line_of(puzzle)) {
        if would_rather_pass(engine, &candidate)? {
            return Ok(true);
        }
    }
    Ok(false)
}

fn would_rather_pass(engine: &mut Engine, candidate: &Candidate) -> Result<bool, SearchError> {
    for Stage { nodes, doubtful } in STAGES {
        let passed = chances(score(engine, &candidate.passed, nodes)?.for_opponent());
        if passed < Chances::from_centipawns(HOPELESS) {
            break;
        }
        let to_move = chances(score(engine, &candidate.to_move, nodes)?);
        if !doubtful.contains(&zugzwang::relief(to_move, passed)) {
            return Ok(zugzwang::holds(to_move, passed));
        }
    }
    Ok(false)
}

fn score(engine: &mut Engine, position: &Position, nodes: u64) -> Result<Score, SearchError> {
    match engine.search(position, &Search::depth(30).max_nodes(nodes).with_retry()) {
        Ok(analysis) => Ok(analysis.best().score()),
        // Neither position of a candidate is a check, so this is stalemate.
        Err(SearchError::Finished) => Ok(Score::DRAW),
        Err(error) => Err(error),
    }
}

fn chances(score: Score) -> Chances {
    match score {
        Score::MateIn(_) => Chances::MATES,
        Score::MatedIn(_) => Chances::MATED,
        Score::Centipawns(centipawns) => Chances::from_centipawns(centipawns),
    }
}

pub(crate) fn line_of(puzzle: &Puzzle) -> Line {
    Line::new(puzzle.start(), puzzle.line()).expect("a Puzzle's line is legal and of even length")
}
