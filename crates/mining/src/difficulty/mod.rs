//! Estimates the difficulty of a Puzzle that nobody has played yet.
//!
//! The model is a sum of regression trees over features of the position and the line. It never
//! sees an id, the given Themes, or anything that Players did.
//!
//! ```
//! use tactica_mining::difficulty::Model;
//! use tactica_training::Puzzle;
//!
//! let fen = "r5k1/5ppp/8/8/8/8/5PPP/4R1K1 b - - 0 1";
//! let puzzle = Puzzle::parse("mine", fen, "a8a2 e1e8", 1500, 500, "")?;
//! let puzzle = Model::built_in().estimate(puzzle);
//! assert!(puzzle.difficulty() < 1000);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod boost;
mod features;
mod fit;
mod search;
mod tree;
mod turn;

use std::{fmt, sync::LazyLock};

use tactica_training::Puzzle;

// For `cargo xtask fit`: the features and the stored form may change in any release.
#[doc(hidden)]
pub use self::fit::{Examples, Report};
use self::tree::{Tree, UNITS_PER_POINT};

/// Opens the stored form. The number changes with the features or the layout.
const MAGIC: &[u8] = b"tactica difficulty 1\n";

/// Estimates stay where Lichess has Puzzles to learn from.
const LOWEST: i64 = 400;
const HIGHEST: i64 = 3300;

/// A fitted difficulty model.
#[derive(Clone, PartialEq, Eq)]
pub struct Model {
    /// The estimate before any tree.
    base: u16,
    deviation: u16,
    trees: Vec<Tree>,
}

impl Model {
    /// The model that was fitted on the Lichess puzzle database.
    pub fn built_in() -> &'static Self {
        static MODEL: LazyLock<Model> = LazyLock::new(|| {
            Model::from_bytes(include_bytes!("weights.bin"))
                .expect("the built-in weights are sound")
        });
        &MODEL
    }

    /// The Puzzle with an estimated difficulty. Its deviation becomes the model's root mean
    /// squared error on unseen Puzzles, so that Glicko-2 trusts the estimate less.
    #[must_use]
    pub fn estimate(&self, puzzle: Puzzle) -> Puzzle {
        let difficulty = self.predict(&features::of(&puzzle));
        puzzle
            .with_difficulty(difficulty, self.deviation.into())
            .expect("a model's estimates and deviation are in range")
    }

    fn predict(&self, features: &[u8]) -> i64 {
        let units: i64 = (self.trees.iter())
            .map(|tree| i64::from(tree.predict(features)))
            .sum();
        (i64::from(self.base) + units / i64::from(UNITS_PER_POINT)).clamp(LOWEST, HIGHEST)
    }

    /// The stored form, which only this release is sure to read.
    #[doc(hidden)]
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = MAGIC.to_vec();
        for number in [features::WIDTH as u16, self.base, self.deviation] {
            bytes.extend(number.to_be_bytes());
        }
        self.trees.iter().for_each(|tree| tree.write(&mut bytes));
        bytes
    }

    /// Reads [`to_bytes`](Self::to_bytes). `None` for anything else, or for other features' weights.
    fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let mut bytes = bytes.strip_prefix(MAGIC)?;
        let mut number = || Some(u16::from_be_bytes(bytes.split_off(..2)?.try_into().ok()?));
        let (width, base, deviation) = (number()?, number()?, number()?);
        if usize::from(width) != features::WIDTH || !Puzzle::DEVIATIONS.contains(&deviation) {
            return None;
        }
        let mut trees = Vec::new();
        while !bytes.is_empty() {
            trees.push(Tree::read(&mut bytes, features::WIDTH)?);
        }
        Some(Self {
            base,
            deviation,
            trees,
        })
    }
}

impl fmt::Debug for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Model({} trees)", self.trees.len())
    }
}

#[cfg(test)]
mod tests;
