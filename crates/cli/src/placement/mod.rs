//! `tactica placement`: the daily placement puzzle, as text or JSON.

use std::{
    collections::BTreeMap,
    io::{self, BufWriter, Write},
    process::ExitCode,
};

use anyhow::Context;
use tactica_chess::{File, Rank};
use tactica_placement::{Day, Generator, Piece, PlacementPuzzle, Square};

/// A hundred years.
const MAX_DAYS: i64 = 36_525;

#[derive(Debug, clap::Subcommand)]
pub(crate) enum Command {
    /// Show the daily placement puzzle: put four pieces on the marked squares to checkmate
    Placement(Placement),
}

#[derive(Debug, clap::Args)]
pub(crate) struct Placement {
    /// The first day to show [default: today, in this machine's time zone]
    #[arg(long, value_name = "YYYY-MM-DD")]
    date: Option<Day>,
    /// How many days to show, at most 36525
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=MAX_DAYS))]
    days: u32,
    /// Show the solution too
    #[arg(long)]
    reveal: bool,
    /// Print a line of JSON for each day
    #[arg(long)]
    json: bool,
    /// The salt that `tactica serve` was given, to see that server's puzzles
    #[arg(
        long,
        value_name = "TEXT",
        env = "TACTICA_PLACEMENT_SALT",
        hide_env_values = true
    )]
    placement_salt: Option<String>,
}

impl Command {
    pub(crate) fn run(self) -> anyhow::Result<ExitCode> {
        let Self::Placement(args) = self;
        let first = match args.date {
            Some(day) => day,
            None => (jiff::ZonedDateTime::now().date().to_string().parse())
                .context("this machine's date cannot be used: give --date")?,
        };
        let days: Vec<Day> = (0..args.days)
            .map(|n| first.plus(n))
            .collect::<Option<_>>()
            .context("the days run past 9999-12-31")?;
        let generator = Generator::salted(args.placement_salt.unwrap_or_default().as_bytes());
        let mut out = BufWriter::new(io::stdout().lock());
        for day in days {
            let puzzle = generator.puzzle(day);
            if args.json {
                writeln!(
                    out,
                    "{}",
                    serde_json::to_string(&Json::of(&puzzle, args.reveal))?
                )?;
            } else {
                if day != first {
                    writeln!(out)?;
                }
                draw(&puzzle, args.reveal, &mut out)?;
            }
        }
        out.flush()?;
        Ok(ExitCode::SUCCESS)
    }
}

#[derive(serde::Serialize)]
struct Json {
    date: String,
    pieces: [char; 4],
    squares: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    solution: Option<BTreeMap<String, char>>,
}

impl Json {
    fn of(puzzle: &PlacementPuzzle, reveal: bool) -> Self {
        let solution = (puzzle.solution()).map(|at| (at.square.to_string(), at.piece.letter()));
        Self {
            date: puzzle.day().to_string(),
            pieces: puzzle.pieces().map(Piece::letter),
            squares: puzzle.squares().iter().map(Square::to_string).collect(),
            solution: reveal.then(|| solution.into()),
        }
    }
}

fn draw(puzzle: &PlacementPuzzle, reveal: bool, out: &mut impl Write) -> io::Result<()> {
    let pieces = (puzzle.pieces()).map(|piece| format!("{piece} ({})", piece.letter()));
    writeln!(out, "{}: {}", puzzle.day(), pieces.join(", "))?;
    writeln!(
        out,
        "Put all four on the marked squares so that the king is checkmated.\n"
    )?;
    let solution = puzzle.solution();
    for rank in Rank::ALL.into_iter().rev() {
        write!(out, "  {rank} ")?;
        for square in File::ALL.map(|file| Square::from_coords(file, rank)) {
            let mark = match solution.iter().find(|at| reveal && at.square == square) {
                Some(placed) => placed.piece.letter(),
                None if puzzle.squares().contains(&square) => '*',
                None => '.',
            };
            write!(out, " {mark}")?;
        }
        writeln!(out)?;
    }
    writeln!(out, "     a b c d e f g h\n")?;
    let squares: Vec<String> = puzzle.squares().iter().map(Square::to_string).collect();
    writeln!(out, "Squares: {}", squares.join(" "))?;
    if reveal {
        let placed = solution.map(|at| format!("{}{}", at.piece.letter(), at.square));
        writeln!(out, "Solution: {}", placed.join(" "))?;
    }
    Ok(())
}
