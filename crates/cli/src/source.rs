//! How every command reads a file.

use std::io::{self, Write};
use std::path::Path;

use anyhow::Context;
use tactica_chess::pgn;
use tactica_dump::{ReadError, Reader};
use tactica_input::{Decoding, Encoding, Lines, Unpacked};

/// The limit on a file that is read whole, once unpacked.
const MAX_BYTES: usize = tactica_xiangqi::book::MAX_BYTES;

#[derive(Debug, clap::Args)]
pub(crate) struct SourceArgs {
    /// What the text was saved as, such as windows-1251 or big5 [default: UTF-8, or else a guess]
    #[arg(long, value_name = "NAME")]
    encoding: Option<Encoding>,
}

impl SourceArgs {
    /// The rows of a file in the Lichess layout.
    pub(crate) fn puzzles(&self, path: &Path) -> Result<Reader, ReadError> {
        self.puzzles_in(path, open(path))
    }

    /// The same, of a file that the caller has opened.
    pub(crate) fn puzzles_in(
        &self,
        path: &Path,
        bytes: io::Result<Unpacked>,
    ) -> Result<Reader, ReadError> {
        let bytes = bytes.map_err(|error| ReadError::unopened(name(path), error))?;
        Ok(Reader::with_decoding(
            name(path),
            bytes,
            self.decoding(path),
        ))
    }

    /// The games of a PGN file, in which a ply may be a pass.
    pub(crate) fn games(&self, path: &Path) -> anyhow::Result<pgn::Reader<Unpacked>> {
        let bytes = open(path).with_context(|| unreadable(path))?;
        Ok(pgn::Reader::with_decoding(bytes, self.decoding(path)).with_passes())
    }

    /// A whole file as text, in which every line break is `\n`.
    pub(crate) fn text(&self, path: &Path) -> anyhow::Result<String> {
        Ok(self.decoding(path).text(&bytes(path)?).into_owned())
    }

    /// The lines of a file of any size, each of at most `limit` bytes.
    pub(crate) fn lines(&self, path: &Path, limit: usize) -> anyhow::Result<Lines<Unpacked>> {
        let bytes = open(path).with_context(|| unreadable(path))?;
        Ok(Lines::new(bytes, self.decoding(path), limit))
    }

    /// Follows `--encoding`, or else names a guess on standard error.
    pub(crate) fn decoding(&self, path: &Path) -> Decoding {
        let name = name(path);
        let decoding = Decoding::default().encoding(self.encoding);
        decoding.on_guess(move |guess| {
            let advice = "if that is wrong, name its encoding with --encoding";
            let _ = writeln!(io::stderr(), "note: {name} is read as {guess}; {advice}");
        })
    }
}

/// A whole file, unpacked.
pub(crate) fn bytes(path: &Path) -> anyhow::Result<Vec<u8>> {
    let bytes = open(path).and_then(|bytes| bytes.read_within(MAX_BYTES));
    bytes.with_context(|| unreadable(path))
}

pub(crate) fn is_standard_input(path: &Path) -> bool {
    path == Path::new("-")
}

/// What messages call a file.
pub(crate) fn name(path: &Path) -> String {
    if is_standard_input(path) {
        "standard input".to_owned()
    } else {
        path.display().to_string()
    }
}

fn open(path: &Path) -> io::Result<Unpacked> {
    if is_standard_input(path) {
        Unpacked::new(io::stdin())
    } else {
        Unpacked::open(path)
    }
}

fn unreadable(path: &Path) -> String {
    format!("cannot read {}", name(path))
}
