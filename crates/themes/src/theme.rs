//! The curated Themes, with their names and descriptions.

use std::{fmt, str::FromStr};

/// A language in which Themes and drills are described.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Language {
    /// Also the fallback.
    #[default]
    English,
    /// French.
    French,
}

impl Language {
    /// The language of a BCP 47 tag such as `fr-CA`; English for any that is not known.
    pub fn from_tag(tag: &str) -> Self {
        match tag.trim().split(['-', '_']).next() {
            Some(primary) if primary.eq_ignore_ascii_case("fr") => Self::French,
            _ => Self::English,
        }
    }
}

/// The key is not a curated Theme's.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("not the key of a curated Theme")]
#[non_exhaustive]
pub struct UnknownTheme;

macro_rules! curated {
    ($($theme:ident $key:literal $en:literal $en_text:literal $fr:literal $fr_text:literal)*) => {
        /// A curated Theme: one that a Player can pick. It parses from its Lichess key.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Theme {
            $(#[doc = $en_text] $theme,)*
        }

        impl Theme {
            /// Every curated Theme. A later release may add some at the end.
            pub const ALL: &[Self] = &[$(Self::$theme,)*];

            /// The Lichess key, such as `mateIn2`.
            pub fn key(self) -> &'static str {
                match self {
                    $(Self::$theme => $key,)*
                }
            }

            fn texts(self, language: Language) -> (&'static str, &'static str) {
                match (self, language) {
                    $(
                        (Self::$theme, Language::English) => ($en, $en_text),
                        (Self::$theme, Language::French) => ($fr, $fr_text),
                    )*
                }
            }
        }

        impl FromStr for Theme {
            type Err = UnknownTheme;

            fn from_str(key: &str) -> Result<Self, UnknownTheme> {
                match key {
                    $($key => Ok(Self::$theme),)*
                    _ => Err(UnknownTheme),
                }
            }
        }
    };
}

// A Theme's place here is its stored bit: add new ones at the end.
curated! {
    Fork "fork"
        "Fork" "One piece attacks two targets at once, and only one can be saved."
        "Fourchette" "Une pièce attaque deux cibles à la fois, et une seule peut être sauvée."
    Pin "pin"
        "Pin" "A piece shields its king, so it can neither flee nor defend."
        "Clouage" "Une pièce couvre son roi et ne peut donc ni fuir ni défendre."
    Skewer "skewer"
        "Skewer" "A valuable piece must step aside, and the one behind it falls."
        "Enfilade" "Une pièce de valeur doit s’écarter, et celle qui est derrière elle tombe."
    DiscoveredAttack "discoveredAttack"
        "Discovered attack" "One piece moves out of the way and unmasks the attack of another."
        "Attaque à la découverte" "Une pièce s’écarte et démasque l’attaque d’une autre."
    DoubleCheck "doubleCheck"
        "Double check" "Two pieces give check together, so the king has to move."
        "Échec double" "Deux pièces donnent échec ensemble, ce qui oblige le roi à bouger."
    MateIn1 "mateIn1"
        "Mate in 1" "Find the one Move that ends the game."
        "Mat en 1" "Trouvez le coup qui termine la partie."
    MateIn2 "mateIn2"
        "Mate in 2" "Force checkmate on your second Move, whatever the defence."
        "Mat en 2" "Forcez le mat à votre deuxième coup, quelle que soit la défense."
    MateIn3 "mateIn3"
        "Mate in 3" "Force checkmate on your third Move, whatever the defence."
        "Mat en 3" "Forcez le mat à votre troisième coup, quelle que soit la défense."
    BackRankMate "backRankMate"
        "Back-rank mate" "The king is mated on its first rank, walled in by its own men."
        "Mat du couloir" "Le roi est maté sur sa première rangée, muré par son propre camp."
    SmotheredMate "smotheredMate"
        "Smothered mate" "A knight mates a king whose own men fill every square around it."
        "Mat à l'étouffée" "Un cavalier mate un roi dont les pièces occupent toutes les cases voisines."
    HangingPiece "hangingPiece"
        "Hanging piece" "A piece has been left without a defender: take it."
        "Pièce en prise" "Une pièce est restée sans défenseur : prenez-la."
    TrappedPiece "trappedPiece"
        "Trapped piece" "An attacked piece has no safe square left."
        "Pièce enfermée" "Une pièce attaquée n’a plus aucune case sûre."
    Deflection "deflection"
        "Deflection" "Draw a defender away from what it guards."
        "Déviation" "Éloignez un défenseur de ce qu’il protège."
    Attraction "attraction"
        "Attraction" "Lure the king, the queen or a rook onto a square where you can strike it."
        "Attraction" "Attirez le roi, la dame ou une tour sur une case où vous pourrez frapper."
    Sacrifice "sacrifice"
        "Sacrifice" "Give up material now to gain something greater."
        "Sacrifice" "Donnez du matériel maintenant pour obtenir davantage."
    Promotion "promotion"
        "Promotion" "Bring a pawn to the last rank and choose the right piece."
        "Promotion" "Menez un pion à la dernière rangée et choisissez la bonne pièce."
    EnPassant "enPassant"
        "En passant" "Capture a pawn that has just slipped past yours with a double step."
        "Prise en passant" "Prenez un pion qui vient de dépasser le vôtre en avançant de deux cases."
    Zugzwang "zugzwang"
        "Zugzwang" "The opponent would rather pass, because every Move makes things worse."
        "Zugzwang" "L’adversaire aimerait passer son tour, car chaque coup aggrave sa position."
    Endgame "endgame"
        "Endgame" "Few pieces remain, and every tempo counts."
        "Finale" "Il reste peu de pièces, et chaque temps compte."
    QuietMove "quietMove"
        "Quiet move" "A Move with no check and no capture prepares a threat that cannot be met."
        "Coup calme" "Un coup sans échec ni prise prépare une menace imparable."
}

impl Theme {
    /// The name to show.
    pub fn name(self, language: Language) -> &'static str {
        self.texts(language).0
    }

    /// What it is, in one sentence.
    pub fn description(self, language: Language) -> &'static str {
        self.texts(language).1
    }
}

impl fmt::Display for Theme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.key())
    }
}
