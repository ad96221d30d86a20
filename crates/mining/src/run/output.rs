//! The file of Puzzles, and the journal beside it that lets a run resume.
//!
//! Both are only appended to. A game's rows reach the disk before its journal line does, so a
//! kill in between costs that game's work again, and its rows are then dropped as repeats.

use std::collections::{HashMap, HashSet, VecDeque};
use std::fs::{File, OpenOptions, TryLockError};
use std::io::{self, BufRead, BufReader, Seek, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use tactica_dump::{Extras, Reader, Writer};
use tactica_training::Puzzle;

use super::RunError;
use crate::{Find, Funnel};

/// One finished game.
#[derive(Serialize, Deserialize)]
struct Record {
    /// A hash of the game and of the miner's settings.
    game: String,
    funnel: Funnel,
}

pub(super) struct Output {
    rows: Log,
    journal: Log,
}

/// What earlier runs left.
#[derive(Default)]
pub(super) struct Earlier {
    /// The [`key`] of each Puzzle in the file.
    pub(super) positions: HashSet<u64>,
    games: HashMap<String, VecDeque<Funnel>>,
}

impl Earlier {
    /// The funnel of a finished game, once for each time that it was mined.
    pub(super) fn take(&mut self, game: &str) -> Option<Funnel> {
        self.games.get_mut(game)?.pop_front()
    }
}

/// The position that the Player faces: two Puzzles that share it are repeats.
pub(super) fn key(puzzle: &Puzzle) -> u64 {
    puzzle.start().after(puzzle.line()[0]).zobrist()
}

impl Output {
    pub(super) fn open(path: &Path) -> Result<(Self, Earlier), RunError> {
        let mut header = Vec::new();
        Writer::new(&mut header).expect("memory can be written");
        let mut rows = Log::open(path.to_owned())?;
        match rows.file.try_lock() {
            Err(TryLockError::WouldBlock) => return Err(RunError::Busy(path.to_owned())),
            // Some network file systems have no locks.
            Ok(()) | Err(TryLockError::Error(_)) => {}
        }
        let is_new = rows.with(|file| Ok(file.metadata()?.len() == 0))?;
        if !is_new && !rows.starts_with(header.trim_ascii_end())? {
            return Err(RunError::Foreign(path.to_owned()));
        }
        let mut journal_path = path.as_os_str().to_owned();
        journal_path.push(".progress");
        let is_ours = Path::new(&journal_path).exists();
        let mut journal = Log::open(journal_path.into())?;

        let mut earlier = Earlier::default();
        if is_new {
            journal.with(|file| file.set_len(0))?;
            rows.append(&header)?;
            return Ok((Self { rows, journal }, earlier));
        }
        // Only a row of our own can be torn, and a whole one has all its commas.
        let commas = |line: &[u8]| line.iter().filter(|&&byte| byte == b',').count();
        rows.mend_end(|last| !is_ours || commas(last) >= commas(&header), |_| ())?;
        journal.mend_end(
            |_| false,
            |line| {
                if let Ok(Record { game, funnel }) = serde_json::from_slice(line) {
                    earlier.games.entry(game).or_default().push_back(funnel);
                }
            },
        )?;
        // A bare `-` would be standard input.
        for row in Reader::open(Path::new(".").join(path))?.without_extras() {
            earlier
                .positions
                .extend(row?.ok().map(|row| key(&row.puzzle)));
        }
        Ok((Self { rows, journal }, earlier))
    }

    pub(super) fn write(&mut self, finds: &[Find]) -> Result<(), RunError> {
        if finds.is_empty() {
            return Ok(());
        }
        let mut bytes = Vec::new();
        for find in finds {
            let extras = Extras::from_game(&find.source);
            Writer::appending(&mut bytes)
                .write(&find.puzzle, &extras)
                .expect("memory can be written");
        }
        self.rows.append(&bytes)
    }

    pub(super) fn finish_game(&mut self, game: String, funnel: Funnel) -> Result<(), RunError> {
        let mut line = serde_json::to_vec(&Record { game, funnel }).expect("counts can be JSON");
        line.push(b'\n');
        self.journal.append(&line)
    }
}

/// A file of lines that grows at its end.
struct Log {
    path: PathBuf,
    file: File,
}

impl Log {
    fn open(path: PathBuf) -> Result<Self, RunError> {
        if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
            return Err(RunError::Foreign(path));
        }
        match OpenOptions::new()
            .read(true)
            .append(true)
            .create(true)
            .open(&path)
        {
            Ok(file) => Ok(Self { path, file }),
            Err(cause) => Err(RunError::Write { path, cause }),
        }
    }

    fn with<T>(&mut self, action: impl FnOnce(&mut File) -> io::Result<T>) -> Result<T, RunError> {
        action(&mut self.file).map_err(|cause| RunError::Write {
            path: self.path.clone(),
            cause,
        })
    }

    fn append(&mut self, bytes: &[u8]) -> Result<(), RunError> {
        self.with(|file| file.write_all(bytes).and_then(|()| file.sync_data()))
    }

    fn starts_with(&mut self, start: &[u8]) -> Result<bool, RunError> {
        self.with(|file| Ok(BufReader::new(file).fill_buf()?.starts_with(start)))
    }

    /// Visits the whole lines. A last line with no end is given one if `is_whole`, else cut off.
    fn mend_end(
        &mut self,
        is_whole: impl Fn(&[u8]) -> bool,
        mut visit: impl FnMut(&[u8]),
    ) -> Result<(), RunError> {
        self.with(|file| {
            file.rewind()?;
            let mut reader = BufReader::new(&*file);
            let (mut length, mut line) = (0, Vec::new());
            while reader.read_until(b'\n', &mut line)? > 0 && line.ends_with(b"\n") {
                visit(&line);
                length += line.len() as u64;
                line.clear();
            }
            match line.is_empty() {
                true => Ok(()),
                false if is_whole(&line) => file.write_all(b"\n"),
                false => file.set_len(length),
            }
        })
    }
}
