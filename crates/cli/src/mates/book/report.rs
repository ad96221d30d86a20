//! The yield of an import: by book, by depth and by rule, and each entry's flaws.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;
use tactica_trail::Rule;
use tactica_trail::import::{Flaw, Imported, Part};

#[derive(Debug, Default, Serialize)]
pub(super) struct Report {
    #[serde(flatten)]
    pub(super) total: Yield,
    by_book: BTreeMap<String, Yield>,
    by_depth: BTreeMap<u32, Depth>,
    /// The Red wins that were left out, under the rule that their longest try broke.
    by_rule: BTreeMap<String, usize>,
    /// The Red wins of which nothing is kept.
    left_out: Vec<Flawed>,
    /// Those of which a longer part failed before a shorter one passed.
    shortened: Vec<Flawed>,
    pub(super) unreadable_files: usize,
}

#[derive(Debug, Default, Serialize)]
pub(super) struct Yield {
    entries: usize,
    pub(super) red_wins: usize,
    kept: usize,
    whole: usize,
    diagrams: usize,
}

#[derive(Debug, Default, Serialize)]
struct Depth {
    kept: usize,
    whole: usize,
}

#[derive(Debug, Serialize)]
struct Flawed {
    problem: String,
    reasons: Vec<String>,
}

impl Report {
    pub(super) fn add(&mut self, outcome: &Imported) {
        let part = outcome.kept.as_ref().map(|&(_, part)| part);
        let whole = usize::from(part == Some(Part::Whole));
        for tally in [
            &mut self.total,
            self.by_book.entry(outcome.book.clone()).or_default(),
        ] {
            tally.entries += 1;
            tally.red_wins += usize::from(outcome.red_win);
            tally.kept += usize::from(part.is_some());
            tally.whole += whole;
            tally.diagrams += usize::from(part == Some(Part::Diagram));
        }
        if let Some((problem, _)) = &outcome.kept {
            let depth = self.by_depth.entry(problem.plies()).or_default();
            depth.kept += 1;
            depth.whole += whole;
        }
        let Some(first) = outcome.flaws.first().filter(|_| outcome.red_win) else {
            return;
        };
        let flawed = Flawed {
            problem: format!("{}#{}", outcome.book, outcome.number),
            reasons: outcome.flaws.iter().map(Flaw::to_string).collect(),
        };
        if part.is_some() {
            self.shortened.push(flawed);
        } else {
            let rule = first
                .rule()
                .as_ref()
                .map_or("damaged".to_owned(), Rule::to_string);
            *self.by_rule.entry(rule).or_default() += 1;
            self.left_out.push(flawed);
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (fate, entries) in [("shortened", &self.shortened), ("left out", &self.left_out)] {
            for Flawed { problem, reasons } in entries {
                writeln!(f, "{problem} {fate}: {}", reasons.join("; "))?;
            }
        }
        writeln!(f, "\nEntries  Red wins  Kept  Whole  Book")?;
        for (
            book,
            Yield {
                entries,
                red_wins,
                kept,
                whole,
                ..
            },
        ) in &self.by_book
        {
            writeln!(f, "{entries:7}  {red_wins:8}  {kept:4}  {whole:5}  {book}")?;
        }
        if !self.by_depth.is_empty() {
            writeln!(f, "\nPlies  Kept  Whole")?;
        }
        for (plies, Depth { kept, whole }) in &self.by_depth {
            writeln!(f, "{plies:5}  {kept:4}  {whole:5}")?;
        }
        if !self.by_rule.is_empty() {
            writeln!(f, "\nLeft out  By the rule that the longest try broke")?;
        }
        for (rule, count) in &self.by_rule {
            writeln!(f, "{count:8}  {rule}")?;
        }
        let Yield {
            red_wins,
            kept,
            whole,
            ..
        } = self.total;
        write!(
            f,
            "\nKept {kept} of {red_wins} Red wins, {whole} of them whole."
        )
    }
}
