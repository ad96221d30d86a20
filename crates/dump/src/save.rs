//! Replaces a whole file of Puzzles.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use flate2::{Compression, write::GzEncoder};
use tactica_training::Puzzle;

use crate::{Extras, Writer};

/// Replaces a file with these rows, all or nothing. A name that ends in `.gz` gets gzip.
///
/// The same rows give the same bytes.
///
/// # Errors
/// If the file cannot be written. The error does not repeat the path.
pub fn save<'a>(
    path: impl AsRef<Path>,
    rows: impl IntoIterator<Item = (&'a Puzzle, &'a Extras)>,
) -> io::Result<()> {
    let path = path.as_ref();
    let write = |out: &mut dyn Write| {
        let mut writer = Writer::new(BufWriter::new(out))?;
        for (puzzle, extras) in rows {
            writer.write(puzzle, extras)?;
        }
        writer.flush()
    };
    // `make_in` with a plain `create_new`, because a temporary file is private to its owner.
    let folder = path.parent().unwrap_or(Path::new(""));
    let mut file =
        tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
    if path.extension().is_some_and(|extension| extension == "gz") {
        let mut packed = GzEncoder::new(&mut file, Compression::best());
        write(&mut packed)?;
        packed.finish()?;
    } else {
        write(&mut file)?;
    }
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}
