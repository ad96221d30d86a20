//! `tactica mate --check`: verifying proofs by the rules alone.
//!
//! Nothing here comes from `tactica-mate`, or from the shortcuts that each game offers it.

use std::collections::HashMap;
use std::fmt::Display;
use std::io::{self, Read, Write};

use anyhow::{Context, bail, ensure};
use serde::{Deserialize, Serialize};
use tactica_chess::{Position as Chess, Uci};
use tactica_input::{Ending, Lines};
use tactica_xiangqi::Position as Xiangqi;

use super::answer::plies;
use super::position::{self, GameName, Position};

/// The limit on an answer, which holds about three million positions.
pub(super) const MAX_ROW_BYTES: usize = 256 << 20;

const MAX_PLIES: u32 = 199;

/// What holds for a whole file.
#[derive(Clone, Copy)]
pub(super) struct Check {
    pub(super) game: Option<GameName>,
    pub(super) checks_only: bool,
    pub(super) json: bool,
}

#[derive(Deserialize)]
struct Claim {
    result: Option<String>,
    fen: String,
    plies: Option<u32>,
    line: Option<Vec<String>>,
    proof: Option<HashMap<String, String>>,
}

#[derive(Serialize)]
struct Finding {
    row: usize,
    sound: bool,
    /// The proof's own length.
    plies: Option<u32>,
    problem: Option<String>,
}

impl Check {
    /// Prints a finding for each row that claims a mate, and returns whether all are sound.
    pub(super) fn file(self, name: &str, mut lines: Lines<impl Read>) -> anyhow::Result<bool> {
        let (mut row, mut claims, mut unsound) = (0, 0, 0);
        while let Some(line) = lines
            .read()
            .with_context(|| format!("cannot read {name}"))?
        {
            row += 1;
            ensure!(
                line.ending != Ending::Limit,
                "{name}:{row}: an answer may have at most {} MiB",
                MAX_ROW_BYTES >> 20
            );
            let Some(checked) = self.row(line.text.trim()).transpose() else {
                continue;
            };
            claims += 1;
            unsound += usize::from(checked.is_err());
            self.print(row, checked)?;
        }
        ensure!(claims > 0, "{name} holds no mate to check");
        if unsound > 0 {
            super::files::warn(format_args!("{name}: {unsound} of {claims} are not proved"));
        }
        Ok(unsound == 0)
    }

    fn print(self, row: usize, checked: anyhow::Result<u32>) -> anyhow::Result<()> {
        let text = match checked {
            _ if self.json => serde_json::to_string(&Finding {
                row,
                sound: checked.is_ok(),
                problem: checked.as_ref().err().map(|error| format!("{error:#}")),
                plies: checked.ok(),
            })?,
            Ok(length) => format!("{row}: proved: mate in {}", plies(length)),
            Err(error) => format!("{row}: not proved: {error:#}"),
        };
        Ok(writeln!(io::stdout(), "{text}")?)
    }

    /// The length that a row proves, if it claims a mate.
    fn row(self, text: &str) -> anyhow::Result<Option<u32>> {
        if text.is_empty() || text.starts_with('#') {
            return Ok(None);
        }
        let claim: Claim =
            serde_json::from_str(text).context("not an answer of `tactica mate --proof --json`")?;
        match claim.result.as_deref() {
            Some("none" | "unknown") => return Ok(None),
            Some("mate") | None => {}
            Some(other) => bail!(
                "the result {:?} is not mate, none or unknown",
                start_of(other)
            ),
        }
        match Position::read(&claim.fen, self.game)? {
            Position::Chess(start) => self.claim(&start, &claim),
            Position::Xiangqi(start) => self.claim(&start, &claim),
        }
        .map(Some)
    }

    fn claim<P: Rules>(self, start: &P, claim: &Claim) -> anyhow::Result<u32> {
        let proof = claim
            .proof
            .as_ref()
            .context("it has no `proof`: solve with --proof")?;
        let claimed = claim.plies.filter(|plies| (1..=MAX_PLIES).contains(plies));
        let claimed = claimed.with_context(|| format!("`plies` must be from 1 to {MAX_PLIES}"))?;
        let mut walk = Walk {
            proof,
            claimed,
            checks_only: self.checks_only,
            lengths: HashMap::new(),
        };
        let length = walk.length(start, claimed)?;
        if let Some(line) = &claim.line {
            ensure!(
                line.len() == claimed as usize,
                "`line` does not have {}",
                plies(claimed)
            );
            let end = line.iter().try_fold(start.clone(), |at, mv| play(&at, mv));
            ensure!(
                end.context("in `line`")?.is_checkmate() && claimed % 2 == 1,
                "`line` does not end in the attacker's mate"
            );
        }
        Ok(length)
    }
}

/// Plays a proof against every defence.
struct Walk<'a> {
    proof: &'a HashMap<String, String>,
    claimed: u32,
    checks_only: bool,
    /// Of the positions that are done.
    lengths: HashMap<&'a str, u32>,
}

impl Walk<'_> {
    /// The plies to mate from `position`. A proof that goes round in a circle runs out of `left`.
    fn length<P: Rules>(&mut self, position: &P, left: u32) -> anyhow::Result<u32> {
        let name = position::name(position);
        let known = self.lengths.get(name.as_str()).copied();
        ensure!(
            known.unwrap_or(1) <= left,
            "a defence lasts longer than {}, through {name}",
            plies(self.claimed)
        );
        if let Some(length) = known {
            return Ok(length);
        }
        let (name, mv) = (self.proof.get_key_value(&name))
            .with_context(|| format!("the proof has no move for {name}"))?;
        let next = play(position, mv)?;
        let replies = next.successors();
        ensure!(
            next.is_check() || !replies.is_empty(),
            "{mv} is stalemate in {name}"
        );
        ensure!(
            next.is_check() || !self.checks_only,
            "{mv} is no check in {name}"
        );
        let mut length = 1;
        for (_, reached) in replies {
            length = length.max(2 + self.length(&reached, left.saturating_sub(2))?);
        }
        self.lengths.insert(name, length);
        Ok(length)
    }
}

fn play<P: Rules>(position: &P, mv: &str) -> anyhow::Result<P> {
    let found = position
        .successors()
        .into_iter()
        .find(|(legal, _)| legal == mv);
    let name = || position::name(position);
    Ok(found
        .with_context(|| format!("{:?} is not legal in {}", start_of(mv), name()))?
        .1)
}

/// As much of a text as an error should quote.
fn start_of(text: &str) -> &str {
    &text[..text.floor_char_boundary(20)]
}

trait Rules: Clone + Display {
    /// Every legal move as it is written, with the position that it leads to.
    fn successors(&self) -> Vec<(String, Self)>;

    fn is_check(&self) -> bool;

    fn is_checkmate(&self) -> bool {
        self.is_check() && self.successors().is_empty()
    }
}

impl Rules for Chess {
    fn successors(&self) -> Vec<(String, Self)> {
        let moves = self.legal_moves().into_iter();
        moves
            .map(|mv| (Uci::from(mv).to_string(), self.after(mv)))
            .collect()
    }

    fn is_check(&self) -> bool {
        Self::is_check(self)
    }
}

impl Rules for Xiangqi {
    fn successors(&self) -> Vec<(String, Self)> {
        let moves = self.legal_moves().into_iter();
        moves
            .flat_map(|mv| self.play(mv).map(|next| (mv.to_string(), next)))
            .collect()
    }

    fn is_check(&self) -> bool {
        Self::is_check(self)
    }
}
