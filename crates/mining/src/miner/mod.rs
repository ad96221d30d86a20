//! Turns one game into verified Puzzles.

pub(crate) mod bar;
pub(crate) mod confirm;
mod forcing;
pub(crate) mod line;
pub(crate) mod point;
mod scout;
mod screen;
mod thresholds;

use tactica_chess::pgn::Game;
use tactica_chess::{Move, Position};
use tactica_engine::{Engine, Launcher, Score, Search, SearchError};
use tactica_training::{Puzzle, Themes};

use self::bar::Bar;
use self::confirm::confirm;
pub use self::forcing::forcing_line;
use self::line::{Choice, WinningLine};
use self::scout::Scout;
use self::screen::{Candidate, screen};
pub use self::thresholds::Thresholds;
use crate::difficulty::Model;
use crate::{Funnel, RejectionReason, Verifier, hash, labels};

/// How candidates are found. Both recipes hold them to the same bar, and verify them alike.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Recipe {
    /// One shallow line a position, or the game's `[%eval]`; then growing budgets with early exits.
    #[default]
    Frugal,
    /// The textbook's: every position at depth 12 with two lines, then depth 20.
    Classic,
}

/// Finds the fair Puzzles in games.
#[derive(Clone, Debug)]
#[must_use]
pub struct Miner {
    launcher: Launcher,
    recipe: Recipe,
    thresholds: Thresholds,
    player: Option<String>,
}

/// What one game gave.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Harvest {
    /// The verified Puzzles, in the game's order.
    pub finds: Vec<Find>,
    /// What became of the game's positions.
    pub funnel: Funnel,
    /// The searches that failed. Their positions were passed over.
    pub faults: Vec<SearchError>,
}

/// A verified Puzzle, and where it comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Find {
    /// The Puzzle, with its Themes and an estimated difficulty.
    pub puzzle: Puzzle,
    /// The game's address, `#` and the ply; empty if no tag gives an address.
    pub source: String,
}

/// Why work on a candidate ends.
pub(crate) enum Stop {
    Rejected(RejectionReason),
    Failed(SearchError),
}

impl From<RejectionReason> for Stop {
    fn from(reason: RejectionReason) -> Self {
        Self::Rejected(reason)
    }
}

impl From<SearchError> for Stop {
    fn from(error: SearchError) -> Self {
        Self::Failed(error)
    }
}

impl Miner {
    /// A miner that verifies each Puzzle with a new engine from `launcher`.
    pub fn new(launcher: Launcher) -> Self {
        Self {
            launcher,
            recipe: Recipe::default(),
            thresholds: Thresholds::default(),
            player: None,
        }
    }

    /// Finds candidates by this recipe.
    pub fn recipe(self, recipe: Recipe) -> Self {
        Self { recipe, ..self }
    }

    /// Holds Puzzles to these thresholds.
    ///
    /// ```
    /// use tactica_chess::pgn::{Entry, Reader};
    /// use tactica_engine::Launcher;
    /// use tactica_mining::{Miner, RejectionReason, Thresholds};
    ///
    /// # if Launcher::find(None).is_err() { return Ok(()); }
    /// // Black leaves the queen to be taken.
    /// let pgn = r#"[FEN "7k/8/8/8/8/2q5/PP6/7K b - - 0 1"] 1... Kg8 *"#;
    /// let Some(Ok(Entry::Game(game))) = Reader::new(pgn.as_bytes()).next() else { panic!() };
    /// let launcher = Launcher::find(None)?;
    /// let mut engine = launcher.start()?;
    /// let miner = Miner::new(launcher);
    /// let harvest = miner.mine(&mut engine, &game, |_| false);
    /// assert_eq!(harvest.funnel.rejected[&RejectionReason::TooShort], 1);
    ///
    /// let mut for_beginners = Thresholds::default();
    /// for_beginners.min_moves = 1;
    /// let harvest = miner.thresholds(for_beginners).mine(&mut engine, &game, |_| false);
    /// assert_eq!(harvest.finds[0].puzzle.line_text(), "h8g8 b2c3");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn thresholds(self, thresholds: Thresholds) -> Self {
        Self { thresholds, ..self }
    }

    /// Keeps only the chances that the player of this name, in any case, missed.
    pub fn missed_by(self, player: &str) -> Self {
        Self {
            player: Some(player.trim().to_lowercase()),
            ..self
        }
    }

    /// Whether the game could give a Puzzle: always, unless a chosen player is not in it.
    pub(crate) fn concerns(&self, game: &Game) -> bool {
        self.solves(game, "White") || self.solves(game, "Black")
    }

    fn solves(&self, game: &Game, side: &str) -> bool {
        let name = || game.tag(side).unwrap_or_default().trim().to_lowercase();
        self.player.as_ref().is_none_or(|player| *player == name())
    }

    pub(crate) fn launcher(&self) -> &Launcher {
        &self.launcher
    }

    /// Tells apart the settings that give different Puzzles from this game. It is stored.
    pub(crate) fn settings(&self, game: &Game) -> String {
        let recipe = match self.recipe {
            Recipe::Frugal => "frugal",
            Recipe::Classic => "classic",
        };
        let missed = |side| match self.player.is_some() && self.solves(game, side) {
            true => format!(" missed by {side}"),
            false => String::new(),
        };
        let thresholds = self.thresholds.key();
        format!("{recipe}{}{}{thresholds}", missed("White"), missed("Black"))
    }

    /// Mines a game. A position of which `is_known` holds is dropped as a repeat.
    pub fn mine(
        &self,
        engine: &mut Engine,
        game: &Game,
        is_known: impl Fn(&Position) -> bool,
    ) -> Harvest {
        let positions = game.positions();
        let wanted = |ply: usize| {
            // A Puzzle opens with the opponent's Move, which a pass is not.
            ply > 0
                && !game.plies()[ply - 1].is_pass()
                && self.solves(game, positions[ply].turn().fold_wb("White", "Black"))
                && !positions[ply].legal_moves().is_empty()
        };
        let mut harvest = Harvest::default();
        let nodes_before = engine.nodes();
        let candidates = screen(
            engine,
            self.recipe,
            self.bar(),
            game,
            &positions,
            wanted,
            &mut harvest.faults,
        );
        harvest.funnel.games = 1;
        harvest.funnel.positions = (0..positions.len()).filter(|&ply| wanted(ply)).count() as u64;
        harvest.funnel.screened = candidates.len() as u64;
        let mut tried = Vec::new();
        for candidate in candidates {
            let (start, faced) = (&positions[candidate.ply - 1], &positions[candidate.ply]);
            let first = self.first_move(engine, game, &positions, &candidate, &tried);
            let line = first.and_then(|(first, before)| {
                harvest.funnel.confirmed += 1;
                let played = first.played;
                let mut scout = Scout::new(self.recipe, faced, self.bar(), first);
                let line = WinningLine::new(self.thresholds, faced);
                scout.find_point(engine, &line)?;
                // What is known depends on the other jobs, so it must not steer later candidates.
                tried.push(played);
                if is_known(faced) {
                    return Err(RejectionReason::Repeat.into());
                }
                let moves = self.verified(engine, scout, line, before, &mut harvest.funnel)?;
                Ok([vec![game.plies()[candidate.ply - 1].played()], moves].concat())
            });
            match line.and_then(|line| Ok(find(engine, game, start, &line, &mut harvest.funnel)?)) {
                Ok(find) => harvest.finds.push(find),
                Err(Stop::Rejected(reason)) => harvest.funnel.reject(reason),
                Err(Stop::Failed(fault)) => {
                    harvest.funnel.reject(RejectionReason::EngineFault);
                    harvest.faults.push(fault);
                }
            }
        }
        harvest.funnel.verified = harvest.finds.len() as u64;
        harvest.funnel.mining_nodes = engine.nodes() - nodes_before - harvest.funnel.other_nodes;
        harvest
    }

    fn bar(&self) -> Bar {
        Bar::fair(&self.thresholds)
    }

    /// The candidate's one good Move, and the Player's score before the opponent's.
    fn first_move(
        &self,
        engine: &mut Engine,
        game: &Game,
        positions: &[Position],
        candidate: &Candidate,
        earlier: &[Move],
    ) -> Result<(Choice, Score), Stop> {
        let position = &positions[candidate.ply];
        let setup = game.plies()[candidate.ply - 1].played();
        let reply = game.plies().get(candidate.ply);
        let played = reply.filter(|ply| !ply.is_pass()).map(|ply| ply.played());
        let rule_out = |best: Move| {
            if bar::is_recapture(setup, position, best) {
                Err(RejectionReason::Recapture)
            } else if self.player.is_some()
                && played.is_none_or(|played| played == best || bar::mates(position, played))
            {
                Err(RejectionReason::NotMissed)
            } else if earlier.contains(&best) {
                // Both players overlooked it for several moves.
                Err(RejectionReason::Repeat)
            } else {
                Ok(())
            }
        };
        if position.legal_moves().len() == 1 {
            return Err(RejectionReason::OnlyMove.into());
        }
        candidate.best.map_or(Ok(()), rule_out)?;
        if self.recipe == Recipe::Classic {
            // No search can find more than a mate.
            self.bar().judge_swing(candidate.before, Score::MateIn(1))?;
        }
        let first = confirm(engine, self.recipe, self.bar(), position, Some(setup))?;
        rule_out(first.played)?;
        let (before, bar) = match self.recipe {
            Recipe::Classic => (candidate.before, self.bar()),
            Recipe::Frugal => {
                // It shows a win that the screen overlooked. But with the hash table full of this
                // win, it rates any edge higher than the screen's kind of search does.
                let search = Search::depth(12).max_nodes(60_000).warm(true).with_retry();
                let analysis = engine.search(&positions[candidate.ply - 1], &search)?;
                let again = analysis.best().score().for_opponent();
                self.bar().hopeful().judge_swing(again, first.score)?;
                (again.min(candidate.before), self.bar().near())
            }
        };
        bar.judge_swing(before, first.score)?;
        Ok((first, before))
    }

    /// Verifies and plans by turns, so that nothing is spent on a Move that leads to no greater
    /// gain, and so that each reply is the best that the deepest search knows.
    fn verified(
        &self,
        engine: &mut Engine,
        mut scout: Scout,
        mut line: WinningLine,
        before: Score,
        funnel: &mut Funnel,
    ) -> Result<Vec<Move>, Stop> {
        let mut fresh = None;
        let mut reason = RejectionReason::Unsound;
        while let Some((position, bar)) = line.turn() {
            let plan = scout.plan(engine, &line)?;
            let played = match plan.to_point().map(|moves| moves.get(line.plies())) {
                Ok(Some(&played)) => played,
                Ok(None) => break,
                Err(pointless) => {
                    reason = pointless;
                    break;
                }
            };
            let choice = if bar::mates(position, played) {
                Choice::mate(played)
            } else {
                let fresh = match &mut fresh {
                    Some(fresh) => fresh,
                    none => none.insert(self.launcher.start().map_err(SearchError::from)?),
                };
                let analysis = Verifier::default().search(fresh, position)?;
                funnel.verification_nodes += analysis.nodes();
                match Choice::of(&analysis, bar) {
                    Ok(choice) if choice.played == played => choice,
                    _ => break,
                }
            };
            if line.plies() == 0 {
                self.bar().judge_swing(before, choice.score)?;
            }
            line.push(&choice);
        }
        Ok(line.to_point().map_err(|_| reason)?.to_vec())
    }
}

/// Gives a verified line its id, Themes and difficulty.
fn find(
    engine: &mut Engine,
    game: &Game,
    start: &Position,
    line: &[Move],
    funnel: &mut Funnel,
) -> Result<Find, SearchError> {
    let id = hash::puzzle_id(start, line)
        .parse()
        .expect("base 62 is a valid id");
    let puzzle = Puzzle::new(
        id,
        start.clone(),
        line.iter().copied(),
        1500,
        500,
        Themes::default(),
    )
    .expect("a mined line is legal, short and ends on the Player's Move");
    let nodes_before = engine.nodes();
    let verdicts = labels::Verdicts::of(engine, &puzzle)?.winning();
    funnel.other_nodes += engine.nodes() - nodes_before;
    let puzzle = labels::tag_all(puzzle, Some(verdicts)).expect("a line's Themes fit in a Puzzle");
    let puzzle = Model::built_in().estimate(puzzle);
    let ply = u64::from(start.fullmoves()) * 2 - u64::from(start.turn().is_white());
    Ok(Find {
        puzzle,
        source: address(game).map_or_else(String::new, |address| format!("{address}#{ply}")),
    })
}

/// Lichess's broadcasts and studies, and Chess.com, keep `Site` for a place or their front page.
pub(crate) fn address(game: &Game) -> Option<&str> {
    let tags = ["GameURL", "ChapterURL", "Link", "Site"].into_iter();
    let mut values = tags.filter_map(|name| game.tag(name).map(str::trim));
    let address = values.find(|it| it.starts_with("http") || it.starts_with("self-play/"))?;
    address.split('#').next()
}
