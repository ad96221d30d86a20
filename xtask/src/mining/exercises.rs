//! The built-in positional exercises: at most one from each game.

use tactica_coach::Exercise;
use tactica_mining::self_play;

use super::{Options, next_game, save_table};

const SEED: u64 = 2;

pub(super) fn run(count: usize, options: &Options) -> anyhow::Result<()> {
    let path = options.path("exercises.tsv");
    let mut rows = options.earlier_rows(&path)?;
    if rows.len() >= count {
        eprintln!("{} already has {} exercises", path.display(), rows.len());
        return Ok(());
    }
    let last = rows.last().map(|row| row.parse::<Exercise>()).transpose()?;
    options.for_each_game(
        next_game(last.as_ref().map(Exercise::source))?,
        |engine, number| {
            let game = self_play(engine, SEED, number)?;
            Ok(Exercise::from_game(engine, &game)?)
        },
        |found| {
            if let Some(exercise) = found {
                rows.push(exercise.to_string());
                save_table(&path, Exercise::HEADER, &rows)?;
                eprintln!(
                    "{} of {count}: {}, {:?}",
                    rows.len(),
                    exercise.source(),
                    exercise.assessment()
                );
            }
            Ok(rows.len() >= count)
        },
    )
}
