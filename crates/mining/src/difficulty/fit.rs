//! Fits a [`Model`] and measures it on Puzzles that it never saw.

use std::{collections::BTreeMap, fmt};

use tactica_training::Puzzle;

use super::{
    Model,
    boost::{MAX_ROWS, boost},
    features::{self, WIDTH},
    tree::UNITS_PER_POINT,
};

/// Puzzles of known difficulty, reduced to their features: about 400 bytes each.
#[derive(Clone, Default)]
pub struct Examples {
    pub(crate) features: Vec<u8>,
    pub(crate) difficulties: Vec<u16>,
    pub(crate) lengths: Vec<usize>,
}

/// A model's errors on unseen Puzzles, in rating points, beside two baselines.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Report {
    /// The model's mean absolute error.
    pub error: f64,
    /// The model's root mean squared error.
    pub rms_error: f64,
    /// The mean absolute error of always answering the mean.
    pub error_of_mean: f64,
    /// The mean absolute error of answering the mean of lines of the same length.
    pub error_of_mean_by_length: f64,
}

impl Examples {
    /// The most that a set holds.
    const MAX: usize = MAX_ROWS;

    /// Adds a Puzzle, unless the set is full.
    pub fn add(&mut self, puzzle: &Puzzle) {
        if self.len() < Self::MAX {
            self.features.extend(features::of(puzzle));
            self.difficulties.push(puzzle.difficulty());
            self.lengths.push(puzzle.line().len());
        }
    }

    /// How many Puzzles it holds.
    pub fn len(&self) -> usize {
        self.difficulties.len()
    }

    /// Whether it holds none.
    pub fn is_empty(&self) -> bool {
        self.difficulties.is_empty()
    }

    /// Fits `trees` trees to these Puzzles. `unseen` only measures the error, which becomes the
    /// model's deviation. The same arguments give the same model. `None` if a set is empty.
    pub fn fit(&self, unseen: &Self, trees: usize, seed: u64) -> Option<(Model, Report)> {
        if self.is_empty() || unseen.is_empty() {
            return None;
        }
        let overall = mean(self.difficulties.iter().map(|&known| f64::from(known)));
        let base = overall as u16;
        let errors = (self.difficulties.iter())
            .map(|&known| (i32::from(known) - i32::from(base)) * UNITS_PER_POINT)
            .collect();
        let mut model = Model {
            base,
            deviation: *Puzzle::DEVIATIONS.end(),
            trees: boost(&self.features, WIDTH, errors, trees, seed),
        };

        let estimates: Vec<f64> = (unseen.features.chunks_exact(WIDTH))
            .map(|features| model.predict(features) as f64)
            .collect();
        let by_length = self.means_by_length();
        let report = Report {
            error: mean(unseen.errors(|row| estimates[row])),
            rms_error: mean(unseen.errors(|row| estimates[row]).map(|e| e * e)).sqrt(),
            error_of_mean: mean(unseen.errors(|_| overall)),
            error_of_mean_by_length: mean(
                unseen.errors(|row| *by_length.get(&unseen.lengths[row]).unwrap_or(&overall)),
            ),
        };
        model.deviation = (report.rms_error.round() as u16).clamp(1, model.deviation);
        Some((model, report))
    }

    fn means_by_length(&self) -> BTreeMap<usize, f64> {
        let mut groups: BTreeMap<usize, Vec<f64>> = BTreeMap::new();
        for (&length, &known) in self.lengths.iter().zip(&self.difficulties) {
            groups.entry(length).or_default().push(known.into());
        }
        (groups.into_iter())
            .map(|(length, group)| (length, mean(group.into_iter())))
            .collect()
    }

    fn errors(&self, estimate: impl Fn(usize) -> f64) -> impl ExactSizeIterator<Item = f64> {
        (self.difficulties.iter().enumerate())
            .map(move |(row, &known)| (f64::from(known) - estimate(row)).abs())
    }
}

fn mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    values.sum::<f64>() / count
}

impl fmt::Debug for Examples {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Examples({})", self.len())
    }
}
