//! Writes the ten columns of the dump.

use std::borrow::Cow;
use std::io::{self, Write};

use tactica_training::Puzzle;

use crate::{Extras, reader::NAMES};

/// Writes Puzzles as CSV in the layout of the Lichess dump. It does not buffer.
///
/// Text that a spreadsheet would run as a formula gets an apostrophe in front.
#[derive(Debug)]
pub struct Writer<W> {
    out: W,
    other_columns: usize,
}

impl<W: Write> Writer<W> {
    /// Starts a file: writes the header.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn new(out: W) -> io::Result<Self> {
        Self::with_columns(out, &[])
    }

    /// As [`Self::new`], with more columns after the dump's, for [`Extras::others`].
    ///
    /// # Errors
    /// If `out` fails.
    pub fn with_columns(mut out: W, others: &[String]) -> io::Result<Self> {
        let names = NAMES.into_iter().chain(others.iter().map(String::as_str));
        writeln!(out, "{}", names.map(cell).collect::<Vec<_>>().join(","))?;
        Ok(Self {
            out,
            other_columns: others.len(),
        })
    }

    /// Goes on with a file that already has its header.
    pub fn appending(out: W) -> Self {
        Self {
            out,
            other_columns: 0,
        }
    }

    /// Writes one row, in a single write.
    ///
    /// # Errors
    /// If the output fails.
    pub fn write(&mut self, puzzle: &Puzzle, extras: &Extras) -> io::Result<()> {
        let mut row = format!(
            "{},{},{},{},{},{},{},{},{},{}",
            puzzle.id(),
            puzzle.start(),
            puzzle.line_text(),
            puzzle.difficulty(),
            puzzle.deviation(),
            cell(&extras.popularity),
            cell(&extras.plays),
            cell(puzzle.themes().as_str()),
            cell(&extras.game_url),
            cell(&extras.opening_tags),
        );
        for column in 0..self.other_columns {
            row.push(',');
            row.push_str(&cell(extras.others.get(column).map_or("", String::as_str)));
        }
        row.push('\n');
        self.out.write_all(row.as_bytes())
    }

    /// Flushes the output.
    ///
    /// # Errors
    /// If the output fails.
    pub fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }

    /// Flushes the output and gives it back.
    ///
    /// # Errors
    /// If the output fails.
    pub fn finish(mut self) -> io::Result<W> {
        self.flush()?;
        Ok(self.out)
    }
}

fn cell(text: &str) -> Cow<'_, str> {
    let text = text.trim();
    let formula = text.starts_with(['=', '+', '-', '@']) && text.parse::<i64>().is_err();
    if !formula && !text.contains(|c: char| matches!(c, ',' | ';' | '"') || c.is_control()) {
        return text.into();
    }
    // One row is one line, so that line tools can cut and count the file.
    let text = text.replace(char::is_control, " ").replace('"', "\"\"");
    format!("\"{}{text}\"", if formula { "'" } else { "" }).into()
}
