//! The rules of chess as Tactica needs them: legal positions, Moves, SAN, attacks and PGN.
//!
//! This is the facade over shakmaty. It knows nothing of Puzzles.
//!
//! ```
//! use tactica_chess::{Position, Uci};
//!
//! let mut position: Position = "6k1/5ppp/8/8/8/8/8/R3K3 w - -".parse()?;
//! let mate = position.legal("a1a8".parse::<Uci>()?)?;
//! assert_eq!(position.san(mate), "Ra8#");
//! position.play(mate);
//! assert!(position.is_checkmate());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod fen;
mod mate;
pub mod material;
pub mod pgn;
mod position;
mod uci;

pub use fen::FenError;
pub use position::{IllegalMove, Position};
pub use shakmaty::{
    Bitboard, Board, Color, File, Move, MoveList, Piece, Rank, Role, Square, attacks,
};
pub use uci::{ParseUciError, Uci};
