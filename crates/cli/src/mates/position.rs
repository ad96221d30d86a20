//! Reading a FEN or EPD of either game.

use anyhow::{Context, bail, ensure};
use tactica_chess::Position as Chess;
use tactica_xiangqi::Position as Xiangqi;

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub(super) enum GameName {
    Chess,
    Xiangqi,
}

pub(super) enum Position {
    Chess(Chess),
    Xiangqi(Xiangqi),
}

impl Position {
    /// With no `game`, the number of ranks tells it.
    pub(super) fn read(text: &str, game: Option<GameName>) -> anyhow::Result<Self> {
        let fen = fen_of(text)?;
        Ok(match (game, fen.split('/').count()) {
            (Some(GameName::Chess), _) | (None, 8) => {
                Self::Chess(fen.parse().context("bad chess position")?)
            }
            (Some(GameName::Xiangqi), _) | (None, 10) => {
                Self::Xiangqi(fen.parse().context("bad xiangqi position")?)
            }
            (None, ranks) => {
                bail!("not a FEN: chess has 8 ranks and xiangqi 10, but this has {ranks}")
            }
        })
    }
}

/// What a proof calls a position: its FEN without the counters.
pub(super) fn name(position: &impl ToString) -> String {
    let mut fen = position.to_string();
    if let Some((end, _)) = fen.match_indices(' ').nth(3) {
        fen.truncate(end);
    }
    fen
}

/// The board, the side to move, castling and en passant: no counters, and none of EPD's operations.
fn fen_of(text: &str) -> anyhow::Result<String> {
    let position = text
        .trim()
        .trim_start_matches('"')
        .split([';', ',', '"'])
        .next()
        .unwrap_or_default();
    let mut fields = position.split_whitespace();
    ensure!(
        !fields.clone().any(|field| field == "moves"),
        "give the position itself: `moves` are not played"
    );
    let mut fen: Vec<_> = fields.by_ref().take(2).collect();
    // A xiangqi EPD may have no dashes before its operations.
    let is_xiangqi = fen
        .first()
        .is_some_and(|board| board.split('/').count() == 10);
    fen.extend(fields.take(if is_xiangqi { 0 } else { 2 }));
    Ok(fen.join(" "))
}
