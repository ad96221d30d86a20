//! The built-in Puzzles from self-play.

use std::collections::HashSet;
use std::path::Path;

use anyhow::Context;
use tactica_dump::{Extras, Reader, Row};
use tactica_mining::difficulty::Model;
use tactica_mining::{Miner, labels, self_play};

use super::{Options, next_game};

const SEED: u64 = 1;

pub(super) fn run(count: usize, options: &Options) -> anyhow::Result<()> {
    let path = options.path("mined.csv");
    let mut rows = Vec::new();
    if !options.fresh && path.exists() {
        // Labels are cheap beside verified lines, and follow the tagger and the model of today.
        let mut engine = options.launcher()?.start()?;
        for row in Reader::open(&path)? {
            let Row { puzzle, extras, .. } = row??;
            let zugzwang = labels::is_zugzwang(&mut engine, &puzzle)?;
            rows.push(Row::new(
                Model::built_in().estimate(labels::tag(puzzle, Some(zugzwang))?),
                extras,
            ));
        }
    }
    save(&path, &rows)?;
    if rows.len() >= count {
        return Ok(());
    }
    let faced = |puzzle: &tactica_training::Puzzle| puzzle.start().after(puzzle.line()[0]);
    let mut known: HashSet<_> = rows.iter().map(|row| faced(&row.puzzle)).collect();
    let miner = Miner::new(options.launcher()?);
    options.for_each_game(
        next_game(rows.last().map(|row| row.extras.game_url.as_str()))?,
        |engine, number| {
            let game = self_play(engine, SEED, number)?;
            let mut harvest = miner.mine(engine, &game, |_| false);
            harvest
                .faults
                .pop()
                .map_or(Ok((number, harvest.finds)), |fault| Err(fault.into()))
        },
        |(number, finds)| {
            let new = finds
                .into_iter()
                .filter(|find| known.insert(faced(&find.puzzle)));
            rows.extend(new.map(|find| Row::new(find.puzzle, Extras::from_game(find.source))));
            save(&path, &rows)?;
            eprintln!("game {number}: {} of {count} Puzzles", rows.len());
            Ok(rows.len() >= count)
        },
    )
}

fn save(path: &Path, rows: &[Row]) -> anyhow::Result<()> {
    tactica_dump::save(path, rows.iter().map(|row| (&row.puzzle, &row.extras)))
        .with_context(|| format!("cannot write {}", path.display()))
}
