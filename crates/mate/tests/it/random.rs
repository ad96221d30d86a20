//! Seeded random positions, drawn so that many hold a mate.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use tactica_xiangqi::{Piece, Side, Square};

pub(crate) fn xiangqi(seed: u64) -> impl Iterator<Item = tactica_xiangqi::Position> {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    std::iter::repeat_with(move || {
        let mut letters = b"Kk".to_vec();
        letters.extend(b"RRNNCCPPAB".sample(&mut rng, 4));
        letters.extend(b"aabbrncp".sample(&mut rng, 4));
        let turn = *[Side::Red, Side::Black].choose(&mut rng).unwrap();
        let pieces = letters.into_iter().map(|letter| {
            let mut piece = Piece::from_letter(letter.into()).unwrap();
            if turn == Side::Black {
                piece.side = !piece.side;
            }
            let squares: Vec<_> = Square::all().filter(|&at| piece.can_stand_on(at)).collect();
            (*squares.choose(&mut rng).unwrap(), piece)
        });
        tactica_xiangqi::Position::from_pieces(pieces, turn).ok()
    })
    .flatten()
}

pub(crate) fn chess(seed: u64) -> impl Iterator<Item = tactica_chess::Position> {
    chess_with(seed, 3, 2)
}

/// Pins, batteries and promotions are common here.
pub(crate) fn crowded(seed: u64) -> impl Iterator<Item = tactica_chess::Position> {
    chess_with(seed, 7, 5)
}

fn chess_with(
    seed: u64,
    strong: usize,
    weak: usize,
) -> impl Iterator<Item = tactica_chess::Position> {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    std::iter::repeat_with(move || {
        let mut board = [b'1'; 64];
        let strong: Vec<_> = b"QRRBNPP".sample(&mut rng, strong).collect();
        let weak: Vec<_> = b"rbnppp".sample(&mut rng, weak).collect();
        for &man in strong.into_iter().chain(weak).chain(b"K") {
            board[rng.random_range(0..64)] = man;
        }
        board[rng.random_range(0..12)] = b'k';
        let mut turn = 'w';
        if rng.random() {
            turn = 'b';
            board.reverse();
            board = board.map(|man| if man == b'1' { man } else { man ^ 0x20 });
        }
        let ranks: Vec<_> = board.chunks(8).map(String::from_utf8_lossy).collect();
        let fen = (2..=8).rev().fold(ranks.join("/"), |fen, run| {
            fen.replace(&"1".repeat(run), &run.to_string())
        });
        format!("{fen} {turn} - -").parse().ok()
    })
    .flatten()
}

/// The positions of random games, which have castling, en passant and promotions.
pub(crate) fn chess_games(seed: u64, games: usize) -> Vec<tactica_chess::Position> {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut positions = Vec::new();
    for _ in 0..games {
        let game = std::iter::successors(Some(tactica_chess::Position::default()), |position| {
            Some(position.after(*position.legal_moves().choose(&mut rng)?))
        });
        positions.extend(game.take(200));
    }
    positions
}
