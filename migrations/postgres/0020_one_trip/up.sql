-- The reads and writes of a Move, each as one statement. A function keeps its plans, as a prepared
-- statement would, but needs nothing of the session, so it works through a pooler.
--
-- A plan outlasts the time when its tables were small, so `enable_seqscan` is off. Running replicas
-- rely on each function's arguments and fields: a later migration adds a function, and changes none.

-- Where most Accounts have one Attempt, as trials do, both indexes look alike to the planner, and
-- it may find an Attempt by reading all those of its Account. So it is told to expect a hundred.
ALTER TABLE attempts ALTER account_id SET (n_distinct = -0.01);

CREATE FUNCTION session_day(account BIGINT, token BYTEA) RETURNS INTEGER
LANGUAGE plpgsql STABLE SET enable_seqscan = off SET lock_timeout = '10s' AS $$ BEGIN
    RETURN (SELECT last_use_day FROM sessions WHERE account_id = account AND token_hash = token);
END $$;

CREATE FUNCTION look_up(wanted BYTEA, OUT account BIGINT, OUT deleted BIGINT)
LANGUAGE plpgsql STABLE SET enable_seqscan = off SET lock_timeout = '10s' AS $$ BEGIN
    SELECT account_id, delete_time INTO account, deleted FROM lookups WHERE key = wanted;
END $$;

-- The Account, its latest Attempt, and that one's source.
CREATE FUNCTION latest_attempt(account BIGINT) RETURNS record
LANGUAGE plpgsql STABLE SET enable_seqscan = off SET lock_timeout = '10s' SET plan_cache_mode = force_generic_plan AS $$ BEGIN
    RETURN (
        SELECT ROW(
            ROW(a.id, a.version, a.last_attempt, a.rating, a.rating_deviation, a.rating_volatility),
            CASE WHEN t.number IS NOT NULL THEN ROW(
                t.account_id, t.number, t.puzzle_key, t.puzzle_id, t.fen, t.line, t.difficulty, t.deviation, t.themes,
                t.progress, t.serve_time, t.ending, t.last_move, t.rating_change, t.rating, t.rating_deviation,
                t.rating_volatility, t.resolve_time, t.last_replay_time, t.edition
            ) END,
            (SELECT ROW(p.game, p.openings) FROM puzzles p WHERE p.key = t.puzzle_key AND p.fen = t.fen))
        FROM accounts a LEFT JOIN LATERAL (
            SELECT * FROM whole_attempts WHERE account_id = account AND number = a.last_attempt LIMIT 1
        ) t ON true
        WHERE a.id = account
    );
END $$;

-- The first of these Puzzles that is in service and unmet, and whose FEN is like the pattern.
CREATE FUNCTION first_unmet(account BIGINT, keys BIGINT[], pattern TEXT) RETURNS record
LANGUAGE plpgsql STABLE SET enable_seqscan = off SET lock_timeout = '10s' SET plan_cache_mode = force_generic_plan AS $$
DECLARE
    wanted BIGINT;
    puzzle record;
BEGIN
    FOREACH wanted IN ARRAY keys LOOP
        SELECT key, id, revision, difficulty, deviation, theme_bits, built_in, retired, fen, line, themes,
            game, openings, estimate, estimate_deviation, edition
        INTO puzzle FROM puzzles
        WHERE key = wanted AND NOT retired AND fen LIKE pattern
            AND NOT EXISTS (SELECT FROM attempts WHERE account_id = account AND puzzle_key = wanted)
            AND NOT EXISTS (SELECT FROM met_puzzles WHERE account_id = account AND puzzle_key = wanted);
        IF FOUND THEN
            RETURN puzzle;
        END IF;
    END LOOP;
    RETURN NULL;
END $$;

-- The Account's version, the time, the Run, and what may follow its Puzzle: in a Set the next place
-- and its Puzzle, and else the first unmet of `keys` with White to move, and with Black.
CREATE FUNCTION run_ahead(account BIGINT, run BIGINT, keys BIGINT[]) RETURNS record
LANGUAGE plpgsql STABLE SET enable_seqscan = off SET lock_timeout = '10s' SET plan_cache_mode = force_generic_plan AS $$ BEGIN
    RETURN (
        SELECT ROW(
            a.version, CAST(extract(epoch FROM statement_timestamp()) * 1e6 AS BIGINT),
            ROW(r.account_id, r.id, r.kind, r.set_id, r.owner_id, r.failed_only, r.plays_white, r.puzzle_count,
                r.start_time, r.entry_count, r.solved_count, r.failed_count, r.combo, r.free_skip, r.solving_time,
                r.deadline, r.end_time, r.progress, r.serve_time, r.puzzle),
            following.place,
            (SELECT puzzle FROM set_puzzles s
             WHERE s.account_id = r.owner_id AND s.set_id = r.set_id AND s.place = following.place),
            CASE WHEN r.owner_id IS NULL THEN first_unmet(account, keys, '% w %') END,
            CASE WHEN r.owner_id IS NULL THEN first_unmet(account, keys, '% b %') END)
        FROM accounts a JOIN runs r ON r.account_id = a.id AND r.id = run
        LEFT JOIN LATERAL (
            SELECT ('x' || encode(substring(places FROM 4 * r.entry_count + 5 FOR 4), 'hex'))::bit(32)::bigint AS place
            FROM run_places
            WHERE account_id = account AND run_id = run AND length(places) > 4 * r.entry_count + 4
            LIMIT 1
        ) following ON true
        WHERE a.id = account AND a.version >= 0
    );
END $$;

-- Each write raises the Account's version, or returns false if that is no longer `seen`.

CREATE FUNCTION open_attempt(
    account BIGINT, seen BIGINT, its_number BIGINT, its_key BIGINT, its_id TEXT, its_fen TEXT, its_line TEXT,
    its_difficulty INTEGER, its_deviation INTEGER, its_themes TEXT, its_progress INTEGER, served BIGINT
) RETURNS BOOLEAN
LANGUAGE plpgsql SET enable_seqscan = off SET lock_timeout = '10s' SET plan_cache_mode = force_generic_plan AS $$
DECLARE
    its_edition INTEGER;
    is_pending BOOLEAN;
BEGIN
    SELECT (SELECT ending IS NULL FROM attempts WHERE account_id = account AND number = last_attempt),
        (SELECT edition FROM puzzles WHERE key = its_key AND (fen, line, themes) = (its_fen, its_line, its_themes)
            AND served >= (SELECT copies_until FROM catalogue WHERE id = 1))
    INTO is_pending, its_edition FROM accounts WHERE id = account;
    UPDATE accounts SET version = seen + 1, last_attempt = its_number WHERE id = account AND version = seen;
    IF NOT FOUND THEN
        RETURN false;
    ELSIF is_pending THEN
        RAISE 'the Account has a pending Attempt';
    ELSIF its_edition IS NOT NULL THEN
        its_fen := ''; its_line := ''; its_themes := '';
    END IF;
    INSERT INTO attempts (account_id, number, puzzle_key, puzzle_id, fen, line, difficulty, deviation, themes,
        progress, serve_time, edition)
    VALUES (account, its_number, its_key, its_id, its_fen, its_line, its_difficulty, its_deviation, its_themes,
        its_progress, served, nullif(its_edition, 0));
    RETURN true;
END $$;

CREATE FUNCTION advance_attempt(account BIGINT, seen BIGINT, its_number BIGINT, its_progress INTEGER) RETURNS BOOLEAN
LANGUAGE plpgsql SET enable_seqscan = off SET lock_timeout = '10s' SET plan_cache_mode = force_generic_plan AS $$ BEGIN
    UPDATE accounts SET version = seen + 1 WHERE id = account AND version = seen;
    IF NOT FOUND THEN
        RETURN false;
    END IF;
    UPDATE attempts SET progress = its_progress WHERE account_id = account AND number = its_number AND ending IS NULL;
    IF NOT FOUND THEN
        RAISE 'Attempt % is not pending', its_number;
    END IF;
    RETURN true;
END $$;

CREATE FUNCTION resolve_attempt(
    account BIGINT, seen BIGINT, its_number BIGINT, its_ending TEXT, its_move TEXT, change INTEGER,
    new_rating DOUBLE PRECISION, new_deviation DOUBLE PRECISION, new_volatility DOUBLE PRECISION, resolved BIGINT
) RETURNS BOOLEAN
LANGUAGE plpgsql SET enable_seqscan = off SET lock_timeout = '10s' SET plan_cache_mode = force_generic_plan AS $$ BEGIN
    UPDATE accounts
    SET version = seen + 1, rating = new_rating, rating_deviation = new_deviation, rating_volatility = new_volatility
    WHERE id = account AND version = seen;
    IF NOT FOUND THEN
        RETURN false;
    END IF;
    UPDATE attempts
    SET ending = its_ending, last_move = its_move, rating_change = change, resolve_time = resolved,
        rating = new_rating, rating_deviation = new_deviation, rating_volatility = new_volatility
    WHERE account_id = account AND number = its_number AND ending IS NULL;
    IF NOT FOUND THEN
        RAISE 'Attempt % is not pending', its_number;
    END IF;
    RETURN true;
END $$;

-- The arguments from `left_number` on are the new entry, or NULL. It is false too if the Run has
-- gone with its Set.
CREATE FUNCTION move_run(
    account BIGINT, seen BIGINT, run BIGINT, entries INTEGER, solved INTEGER, failed INTEGER, its_combo INTEGER,
    may_skip BOOLEAN, its_time BIGINT, its_deadline BIGINT, ended BIGINT, its_progress INTEGER, served BIGINT,
    its_puzzle TEXT, met BIGINT,
    left_number INTEGER, left_ending TEXT, left_move TEXT, left_progress INTEGER, left_time BIGINT, left_at BIGINT,
    left_key BIGINT, left_puzzle TEXT, left_id TEXT, left_solved BOOLEAN
) RETURNS BOOLEAN
LANGUAGE plpgsql SET enable_seqscan = off SET lock_timeout = '10s' SET plan_cache_mode = force_generic_plan AS $$
DECLARE
    its_owner BIGINT;
    its_set BIGINT;
BEGIN
    UPDATE accounts SET version = seen + 1 WHERE id = account AND version = seen;
    IF NOT FOUND THEN
        RETURN false;
    END IF;
    UPDATE runs
    SET entry_count = entries, solved_count = solved, failed_count = failed, combo = its_combo, free_skip = may_skip,
        solving_time = its_time, deadline = its_deadline, end_time = ended, progress = its_progress,
        serve_time = served, puzzle = its_puzzle
    WHERE account_id = account AND id = run RETURNING owner_id, set_id INTO its_owner, its_set;
    IF NOT FOUND THEN
        RETURN false;
    END IF;
    IF ended IS NOT NULL AND its_owner IS NOT NULL THEN
        DELETE FROM run_places WHERE account_id = account AND run_id = run;
    END IF;
    IF left_number IS NOT NULL THEN
        INSERT INTO run_entries
        VALUES (account, run, left_number, left_ending, left_move, left_progress, left_time, left_at, left_key, left_puzzle);
    END IF;
    IF left_id IS NOT NULL THEN
        INSERT INTO set_results VALUES (account, its_set, left_id, its_owner, left_solved, left_time, left_at, left_solved)
        ON CONFLICT (account_id, set_id, puzzle_id) DO UPDATE SET last_solved = left_solved;
    END IF;
    IF met IS NOT NULL THEN
        INSERT INTO met_puzzles VALUES (account, met) ON CONFLICT DO NOTHING;
    END IF;
    RETURN true;
END $$;
