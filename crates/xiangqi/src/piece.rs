//! Sides, roles and pieces.

use std::fmt;
use std::ops::Not;

use crate::Square;

/// One of the two players. `!side` is the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Side {
    /// Starts on ranks 0 to 4, and moves first.
    Red,
    /// Starts on ranks 5 to 9.
    Black,
}

/// A kind of piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Role {
    /// 帅 or 将, `K` in FEN.
    General,
    /// 仕 or 士, `A`.
    Advisor,
    /// 相 or 象, `B` or `E`.
    Elephant,
    /// 马, `N` or `H`.
    Horse,
    /// 车, `R`.
    Chariot,
    /// 炮, `C`.
    Cannon,
    /// 兵 or 卒, `P`.
    Soldier,
}

/// A piece of one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Piece {
    /// Whose it is.
    pub side: Side,
    /// What it is.
    pub role: Role,
}

impl Not for Side {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        match self {
            Self::Red => Self::Black,
            Self::Black => Self::Red,
        }
    }
}

impl Role {
    /// Every role.
    pub const ALL: [Self; 7] = [
        Self::General,
        Self::Advisor,
        Self::Elephant,
        Self::Horse,
        Self::Chariot,
        Self::Cannon,
        Self::Soldier,
    ];

    /// How many of these a side starts with.
    pub(crate) const fn initial_count(self) -> usize {
        match self {
            Self::General => 1,
            Self::Soldier => 5,
            _ => 2,
        }
    }
}

impl Piece {
    /// The piece that a FEN letter names, in either letter set. Red is upper case.
    pub fn from_letter(letter: char) -> Option<Self> {
        let role = match letter.to_ascii_lowercase() {
            'k' => Role::General,
            'a' => Role::Advisor,
            'b' | 'e' => Role::Elephant,
            'n' | 'h' => Role::Horse,
            'r' => Role::Chariot,
            'c' => Role::Cannon,
            'p' => Role::Soldier,
            _ => return None,
        };
        let side = if letter.is_ascii_uppercase() {
            Side::Red
        } else {
            Side::Black
        };
        Some(Self { side, role })
    }

    /// Its FEN letter, from `KABNRCP`.
    pub fn letter(self) -> char {
        let letter = char::from(b"KABNRCP"[self.role as usize]);
        match self.side {
            Side::Red => letter,
            Side::Black => letter.to_ascii_lowercase(),
        }
    }

    /// Whether some game could bring this piece to `square`.
    pub const fn can_stand_on(self, square: Square) -> bool {
        let file = square.file();
        let rank = match self.side {
            Side::Red => square.rank(),
            Side::Black => 9 - square.rank(),
        };
        match self.role {
            Role::General => matches!((file, rank), (3..=5, 0..=2)),
            Role::Advisor => matches!((file, rank), (3 | 5, 0 | 2) | (4, 1)),
            Role::Elephant => matches!((file, rank), (2 | 6, 0 | 4) | (0 | 4 | 8, 2)),
            Role::Soldier => matches!((file, rank), (_, 5..) | (0 | 2 | 4 | 6 | 8, 3 | 4)),
            Role::Horse | Role::Chariot | Role::Cannon => true,
        }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Red => "Red",
            Self::Black => "Black",
        })
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::General => "general",
            Self::Advisor => "advisor",
            Self::Elephant => "elephant",
            Self::Horse => "horse",
            Self::Chariot => "chariot",
            Self::Cannon => "cannon",
            Self::Soldier => "soldier",
        })
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}'s {}", self.side, self.role)
    }
}
