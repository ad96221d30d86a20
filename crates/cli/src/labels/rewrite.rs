//! Prints a file's rows again, with all their columns, and accounts for those that it cannot.

use std::{
    fmt::Display,
    io::{self, BufWriter, StdoutLock, Write},
    process::ExitCode,
};

use anyhow::bail;
use tactica_dump::{Reader, Rejection, Row, Writer};

pub(super) type MaybeRow = Result<Row, Rejection>;

pub(super) struct Rewrite {
    file: String,
    writer: Writer<BufWriter<StdoutLock<'static>>>,
    rows: u64,
    problems: u64,
}

impl Rewrite {
    /// Prints the header, and gives back the rows.
    pub(super) fn start(
        mut reader: Reader,
    ) -> anyhow::Result<(Self, impl Iterator<Item = anyhow::Result<MaybeRow>>)> {
        // The file's own columns are known once a row has been read.
        let Some(first) = reader.next().transpose()? else {
            bail!("{} holds no Puzzle", reader.name());
        };
        let out = BufWriter::new(io::stdout().lock());
        let rewrite = Self {
            file: reader.name().to_owned(),
            writer: Writer::with_columns(out, reader.other_columns())?,
            rows: 0,
            problems: 0,
        };
        let rows = [Ok(first)].into_iter().chain(reader);
        Ok((rewrite, rows.map(|row| Ok(row?))))
    }

    pub(super) fn write(&mut self, row: MaybeRow) -> anyhow::Result<()> {
        self.rows += 1;
        match row {
            Ok(row) => self.writer.write(&row.puzzle, &row.extras)?,
            Err(rejection) => {
                self.problems += 1;
                report(format_args!("left out: {rejection}"));
            }
        }
        Ok(())
    }

    /// Names a row that is written, but not as asked.
    pub(super) fn complain(&mut self, row: &Row, cause: impl Display) {
        self.problems += 1;
        let (file, line, id) = (&self.file, row.line_number, row.puzzle.id());
        report(format_args!("{file}, line {line}, id \"{id}\": {cause}"));
    }

    pub(super) fn finish(self) -> anyhow::Result<ExitCode> {
        self.writer.finish()?;
        if self.problems > 0 {
            bail!(
                "{} of {} rows could not be done: keep the original",
                self.problems,
                self.rows
            );
        }
        Ok(ExitCode::SUCCESS)
    }
}

/// The rows matter more than the messages: a closed standard error does not stop them.
fn report(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}
