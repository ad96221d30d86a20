//! A hash that is the same in every release, for ids and journals.

use std::hash::Hasher;

use fnv::FnvHasher;
use tactica_chess::{Move, Position, Uci};

/// FNV-1a over the position without its move counters, the Moves, and any other text.
pub(crate) fn of_line(start: &Position, moves: impl IntoIterator<Item = Move>, extra: &str) -> u64 {
    let mut text = start.fen().split(' ').take(4).collect::<Vec<_>>().join(" ");
    for played in moves {
        text.push(' ');
        Uci::from(played).append_to(&mut text);
    }
    text.push_str(extra);
    let mut hasher = FnvHasher::default();
    hasher.write(text.as_bytes());
    hasher.finish()
}

/// `m` and 11 digits in base 62: never a Lichess id, which has five, nor a number to a spreadsheet.
pub(crate) fn puzzle_id(start: &Position, line: &[Move]) -> String {
    const DIGITS: &[u8; 62] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
    let mut hash = of_line(start, line.iter().copied(), "");
    let mut id = String::from("m");
    for _ in 0..11 {
        id.push(char::from(DIGITS[(hash % 62) as usize]));
        hash /= 62;
    }
    id
}
