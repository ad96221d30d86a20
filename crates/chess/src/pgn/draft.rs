//! A game while it is being read.

use super::{Cause, Entry, Eval, Game, Ply, Skipped, token};
use crate::Position;

/// The most text that one game may have.
pub(super) const MAX_GAME_BYTES: usize = 1 << 20;

#[derive(Debug, Default)]
pub(super) struct Draft {
    game: Game,
    position: Position,
    /// Whether a move number or a Move has been met. Until then, text without tags is prose.
    in_moves: bool,
    /// How many brackets are open, and the text since the first.
    depth: usize,
    variation: String,
    bytes: usize,
    problem: Option<Skipped>,
}

impl Draft {
    /// Whether this tag must belong to the next game.
    pub(super) fn is_closed_to(&self, name: &str) -> bool {
        self.in_moves || (name.eq_ignore_ascii_case("Event") && self.game.tag(name).is_some())
    }

    /// Whether this word, at the start of a line, begins another game that has no tags.
    pub(super) fn is_restarted_by(&self, word: &str) -> bool {
        let first_move = word
            .strip_prefix("1.")
            .is_some_and(|rest| !rest.starts_with('.'));
        first_move && self.depth == 0 && self.game.plies.len() > 1
    }

    pub(super) fn is_prose(&self) -> bool {
        self.game.tags.is_empty() && !self.in_moves && self.problem.is_none()
    }

    pub(super) fn in_variation(&self) -> bool {
        self.depth > 0
    }

    /// Notes the first thing that is wrong. Another variant explains everything else.
    pub(super) fn refuse(&mut self, line: u64, cause: Cause) {
        if self.problem.is_none() || matches!(cause, Cause::Variant(_)) {
            self.problem = Some(Skipped {
                line_number: line,
                cause,
            });
        }
    }

    /// Counts text, and says whether there is still room for it.
    fn admits(&mut self, line: u64, text: &str) -> bool {
        self.bytes = self.bytes.saturating_add(text.len() + 1);
        if self.bytes > MAX_GAME_BYTES {
            self.refuse(line, Cause::TooLong);
        }
        self.bytes <= MAX_GAME_BYTES
    }

    pub(super) fn tag(&mut self, line: u64, name: &str, value: String) {
        if !(self.admits(line, name) && self.admits(line, &value)) {
            return;
        }
        if name.eq_ignore_ascii_case("Variant") {
            let standard = [
                "",
                "?",
                "standard",
                "chess",
                "normal",
                "from position",
                "fromposition",
            ];
            if !standard.contains(&value.trim().to_lowercase().as_str()) {
                self.refuse(line, Cause::Variant(excerpt(&value)));
            }
        } else if name.eq_ignore_ascii_case("FEN") && !matches!(value.trim(), "" | "?") {
            match value
                .split_whitespace()
                .collect::<Vec<_>>()
                .join(" ")
                .parse::<Position>()
            {
                Ok(start) => (self.game.start, self.position) = (start.clone(), start),
                Err(error) => self.refuse(line, Cause::Position(error)),
            }
        }
        self.game.tags.push((name.into(), value));
    }

    pub(super) fn comment(&mut self, line: u64, text: &str) {
        if self.is_prose() || !self.admits(line, text) {
            return;
        }
        if self.depth > 0 {
            return append(
                &mut self.variation,
                &format!("{{ {} }}", text.replace('}', ")")),
            );
        }
        let Some(ply) = self.game.plies.last_mut() else {
            return append(&mut self.game.preface, text);
        };
        let split = text.split_once("[%eval").and_then(|(before, rest)| {
            let (value, after) = rest.split_once(']')?;
            Some((before, Eval::parse(value)?, after))
        });
        let (before, after) = split.map_or((text, ""), |(before, _, after)| (before, after));
        ply.eval = split.map(|(_, eval, _)| eval).or(ply.eval);
        append(&mut ply.comment, before);
        append(&mut ply.comment, after);
    }

    pub(super) fn open_variation(&mut self, line: u64) {
        if self.is_prose() {
            return;
        }
        if self.depth > 0 && self.admits(line, "(") {
            append(&mut self.variation, "(");
        }
        self.depth += 1;
    }

    pub(super) fn close_variation(&mut self, line: u64) {
        let depth = self.depth;
        match depth {
            0 if self.is_prose() => {}
            0 => self.refuse(
                line,
                Cause::Unbalanced("a variation is closed that is not open"),
            ),
            1 => {
                let text = std::mem::take(&mut self.variation);
                if let Some(ply) = self.game.plies.last_mut().filter(|_| !text.is_empty()) {
                    ply.variations.push(text);
                }
            }
            _ if self.admits(line, ")") => append(&mut self.variation, ")"),
            _ => {}
        }
        self.depth = self.depth.saturating_sub(1);
    }

    /// Takes a word other than the result. Returns false if it is prose between games.
    pub(super) fn word(&mut self, line: u64, word: &str) -> bool {
        if self.is_prose() {
            let opens = word.starts_with("1.") || word == "1";
            let bare = token::split_glyph(token::without_number(word)).0;
            if !(opens && bare.is_empty()) && token::legal_move(&self.position, bare).is_none() {
                return false;
            }
        }
        self.in_moves = true;
        if !self.admits(line, word) {
        } else if self.depth > 0 {
            append(&mut self.variation, word);
        } else if self.problem.is_none() {
            self.main_line_word(line, word);
        }
        true
    }

    fn main_line_word(&mut self, line: u64, word: &str) {
        let (bare, nag) = match word.strip_prefix('$') {
            Some(number) => ("", number.parse().ok()),
            None => token::split_glyph(token::without_number(word)),
        };
        if !token::is_remark(bare) {
            let Some(played) = token::legal_move(&self.position, bare) else {
                let text = format!("{} {}", token::number(&self.position), excerpt(bare));
                return self.refuse(line, Cause::Move(text));
            };
            if self.game.plies.len() == Game::MAX_PLIES {
                return self.refuse(line, Cause::TooLong);
            }
            self.position.play(played);
            self.game.plies.push(Ply::new(played));
        }
        if let Some(ply) = self.game.plies.last_mut() {
            ply.nags.extend(nag);
        }
    }

    pub(super) fn finish(mut self, line: u64, result: Option<&'static str>) -> Option<Entry> {
        if self.is_prose() {
            return None;
        }
        if self.depth > 0 {
            self.refuse(line, Cause::Unbalanced("a variation is not closed"));
        }
        self.game.result = result;
        Some(
            self.problem
                .map_or(Entry::Game(Box::new(self.game)), Entry::Skipped),
        )
    }
}

/// Adds words to a text, with single spaces between.
fn append(text: &mut String, more: &str) {
    for word in more.split_whitespace() {
        if !text.is_empty() {
            text.push(' ');
        }
        text.push_str(word);
    }
}

/// The start of some input, safe to show on a terminal.
fn excerpt(text: &str) -> String {
    text.chars()
        .take(24)
        .map(|c| if c.is_control() { '\u{fffd}' } else { c })
        .collect()
}
