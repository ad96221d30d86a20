//! The tables of `migrations/`, as diesel sees them on both databases.

diesel::table! {
    catalogue {
        id -> Integer,
        revision -> BigInt,
        last_key -> BigInt,
        copies_until -> BigInt,
    }
}

diesel::table! {
    puzzles (key) {
        key -> BigInt,
        id -> Text,
        revision -> BigInt,
        difficulty -> Integer,
        deviation -> Integer,
        theme_bits -> Integer,
        built_in -> Bool,
        retired -> Bool,
        fen -> Text,
        line -> Text,
        themes -> Text,
        game -> Text,
        openings -> Text,
        estimate -> Nullable<Integer>,
        estimate_deviation -> Nullable<Integer>,
        edition -> Integer,
    }
}

diesel::table! {
    puzzle_editions (puzzle_key, edition) {
        puzzle_key -> BigInt,
        edition -> Integer,
        fen -> Text,
        line -> Text,
        themes -> Text,
    }
}

diesel::table! {
    accounts {
        id -> BigInt,
        version -> BigInt,
        last_attempt -> BigInt,
        rating -> Nullable<Double>,
        rating_deviation -> Nullable<Double>,
        rating_volatility -> Nullable<Double>,
    }
}

/// A row of `attempts` may point at its Puzzle. The view `whole_attempts` has it filled in.
macro_rules! attempts {
    ($($name:ident),+) => {$(
        diesel::table! {
            $name (account_id, number) {
                account_id -> BigInt,
                number -> BigInt,
                puzzle_key -> BigInt,
                puzzle_id -> Text,
                fen -> Text,
                line -> Text,
                difficulty -> Integer,
                deviation -> Integer,
                themes -> Text,
                progress -> Integer,
                serve_time -> BigInt,
                ending -> Nullable<Text>,
                last_move -> Nullable<Text>,
                rating_change -> Nullable<Integer>,
                rating -> Nullable<Double>,
                rating_deviation -> Nullable<Double>,
                rating_volatility -> Nullable<Double>,
                resolve_time -> Nullable<BigInt>,
                last_replay_time -> Nullable<BigInt>,
                edition -> Nullable<Integer>,
            }
        }
    )+};
}

attempts!(attempts, whole_attempts);

diesel::table! {
    identities (account_id) {
        account_id -> BigInt,
        lookup_key -> Binary,
        username -> Nullable<Text>,
        password_hash -> Nullable<Text>,
        subject -> Nullable<Text>,
        create_time -> BigInt,
    }
}

diesel::table! {
    trials (account_id) {
        account_id -> BigInt,
        create_time -> BigInt,
    }
}

diesel::table! {
    lookups (key) {
        key -> Binary,
        account_id -> Nullable<BigInt>,
        delete_time -> Nullable<BigInt>,
    }
}

diesel::table! {
    sessions (account_id, token_hash) {
        account_id -> BigInt,
        token_hash -> Binary,
        last_use_day -> Integer,
        number -> BigInt,
    }
}

diesel::table! {
    met_puzzles (account_id, puzzle_key) {
        account_id -> BigInt,
        puzzle_key -> BigInt,
    }
}

diesel::table! {
    reports (account_id, puzzle_id) {
        account_id -> BigInt,
        puzzle_id -> Text,
        reason -> Text,
        comment -> Text,
        report_time -> BigInt,
    }
}

diesel::allow_tables_to_appear_in_same_query!(
    accounts,
    attempts,
    catalogue,
    met_puzzles,
    puzzles,
    reports,
    sessions,
    trials,
    whole_attempts
);
