use tactica_training::{Language, Puzzle, PuzzleError, Theme, ThemeBits, Themes};

const FEN: &str = "r3k3/8/8/8/8/8/7P/3K4 w q - 0 1";

#[test]
fn each_fault_is_named() {
    let fault = |id, line: &str, difficulty, deviation| {
        Puzzle::parse(id, FEN, line, difficulty, deviation, "").unwrap_err()
    };
    assert_eq!(fault("a b", "h2h3 e8c8", 1, 1), PuzzleError::Id);
    assert_eq!(fault("a", "", 1, 1), PuzzleError::EmptyLine);
    assert_eq!(fault("a", "h2h3", 1, 1), PuzzleError::OddLine(1));
    for (line, expected) in [("h2h3 O-O-O", (2, "O-O-O")), ("h2h5 e8c8", (1, "h2h5"))] {
        let PuzzleError::IllegalMove { number, text, .. } = fault("a", line, 1, 1) else {
            panic!("{line}")
        };
        assert_eq!((number, &*text), expected);
    }
    assert_eq!(
        fault("a", &"d1e1 a8b8 e1d1 b8a8 ".repeat(51), 1, 1),
        PuzzleError::LongLine
    );
    assert_eq!(
        fault("a", "h2h3 e8c8", 65_537, 1),
        PuzzleError::Difficulty(65_537)
    );
    assert_eq!(
        fault("a", "h2h3 e8c8", 5000, 501),
        PuzzleError::Deviation(501)
    );
}

#[test]
fn a_line_is_kept_in_one_spelling() {
    assert_eq!(
        Puzzle::parse("a", FEN, " H2H3  e8a8 ", 1, 1, "")
            .unwrap()
            .line_text(),
        "h2h3 e8c8"
    );
}

#[test]
fn themes_are_a_bounded_set() {
    let themes: Themes = "short pin fork  pin".parse().unwrap();
    assert_eq!(themes.keys().collect::<Vec<_>>(), ["fork", "pin", "short"]);
    assert_eq!(
        themes.curated().iter().collect::<Vec<_>>(),
        [Theme::Fork, Theme::Pin]
    );
    assert_eq!(Themes::default().keys().count(), 0);
    let many = (0..65).map(|number| format!("t{number} ")).collect();
    for text in ["a\0b".to_owned(), "x".repeat(65), many] {
        assert_eq!(text.parse::<Themes>(), Err(PuzzleError::Themes));
    }
}

#[test]
fn stored_theme_bits_keep_their_meaning() {
    let keys = "fork pin skewer discoveredAttack doubleCheck mateIn1 mateIn2 mateIn3 backRankMate smotheredMate \
        hangingPiece trappedPiece deflection attraction sacrifice promotion enPassant zugzwang endgame quietMove";
    for (bit, key) in keys.split(' ').enumerate() {
        assert_eq!(
            ThemeBits::from_iter([key.parse().unwrap()]).bits(),
            1 << bit,
            "{key}"
        );
    }
}

#[test]
fn french_is_known_by_its_primary_tag() {
    let names =
        ["fr", "FR-ca", "fry", "de", ""].map(|tag| Theme::Pin.name(Language::from_tag(tag)));
    assert_eq!(names, ["Clouage", "Clouage", "Pin", "Pin", "Pin"]);
}
