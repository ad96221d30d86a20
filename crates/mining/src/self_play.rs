//! Games that the engine plays against itself, with mistakes.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use tactica_chess::pgn::Game;
use tactica_chess::{Move, Position};
use tactica_engine::{Analysis, Engine, Score, Search, SearchError};

/// How a side plays: it searches shallowly, and throws dice among the lines.
#[derive(Clone, Copy)]
struct Style {
    depth: u8,
    lines: usize,
    /// A line's odds fall by a factor of e for so many points of win probability given up.
    carelessness: f64,
    /// The odds of a line that allows mate, where the best has 1: weak players overlook a mate far
    /// more readily than the loss of a piece.
    mate_blindness: f64,
}

impl Style {
    const OPENING: Self = Self::new(4, 7, 4.0, 0.0);

    /// From a club's novice to a master; `docs/performance.md` has their measured strengths.
    const LEVELS: [Self; 6] = [
        Self::new(1, 48, 2.0, 0.5),
        Self::new(1, 48, 1.4, 0.35),
        Self::new(1, 48, 1.0, 0.25),
        Self::new(3, 4, 1.5, 0.0),
        Self::new(6, 3, 0.7, 0.0),
        Self::new(10, 2, 0.4, 0.0),
    ];

    const fn new(depth: u8, lines: usize, carelessness: f64, mate_blindness: f64) -> Self {
        Self {
            depth,
            lines,
            carelessness,
            mate_blindness,
        }
    }

    fn odds(self, best: Score, line: Score) -> f64 {
        let odds = ((line.win_percent() - best.win_percent()) / self.carelessness).exp();
        match line {
            Score::MatedIn(_) => odds.max(self.mate_blindness),
            _ => odds,
        }
    }
}

const OPENING_PLIES: usize = 8;
const MAX_PLIES: usize = 120;
/// A game is given up after this many plies in a row with one side this far ahead.
const DECIDED: (usize, Score) = (4, Score::Centipawns(450));

/// Plays game `number` of the series `seed`. The same engine version plays the same game.
///
/// # Errors
/// If the engine fails twice on one position.
pub fn self_play(engine: &mut Engine, seed: u64, number: u64) -> Result<Game, SearchError> {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    random.set_stream(number);
    // As in rated play, most are weak, and opponents are at most a level apart. Dice come from
    // the generator's raw words, which are stable across releases where `rand`'s ranges are not.
    let weaker = [0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 3, 4][random.next_u32() as usize % 16];
    let styles = [(); 2].map(|()| Style::LEVELS[weaker + random.next_u32() as usize % 2]);

    let mut position = Position::default();
    let mut moves = Vec::new();
    let mut seen = Vec::new();
    let mut decided = 0;
    while moves.len() < MAX_PLIES && decided < DECIDED.0 && !is_over(&position, &seen) {
        let style = if moves.len() < OPENING_PLIES {
            Style::OPENING
        } else {
            styles[moves.len() % 2]
        };
        let search = Search::depth(style.depth)
            .lines(style.lines)
            .warm(!moves.is_empty());
        let analysis = engine.search_after(&Position::default(), &moves, &search.with_retry())?;
        let score = analysis.best().score();
        decided = if score.max(score.for_opponent()) >= DECIDED.1 {
            decided + 1
        } else {
            0
        };
        let played = choose(
            &analysis,
            style,
            f64::from(random.next_u32()) / 2f64.powi(32),
        );
        seen.push(position.zobrist());
        position.play(played);
        moves.push(played);
    }
    let mut game = Game::from_moves(moves);
    game.set_tag("Site", format!("self-play/{seed}/{number}"));
    Ok(game)
}

fn is_over(position: &Position, seen: &[u64]) -> bool {
    let key = position.zobrist();
    position.legal_moves().is_empty()
        || position.is_insufficient_material()
        || position.halfmoves() >= 60
        || seen.iter().filter(|&&earlier| earlier == key).count() >= 2
}

/// Picks a line by a throw of the dice from 0 to 1.
fn choose(analysis: &Analysis, style: Style, dice: f64) -> Move {
    let odds = |score: Score| style.odds(analysis.best().score(), score);
    let mut left = dice
        * analysis
            .lines()
            .iter()
            .map(|line| odds(line.score()))
            .sum::<f64>();
    let chosen = analysis.lines().iter().find(|line| {
        left -= odds(line.score());
        left < 0.0
    });
    chosen.unwrap_or(analysis.best()).first()
}
