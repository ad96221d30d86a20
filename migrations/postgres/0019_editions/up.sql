-- An Attempt whose `fen` is empty holds no copy of its Puzzle's position, line and Themes. It has
-- those of the Puzzle's `edition`, where NULL stands for 0. No stored row is read or rewritten here.
ALTER TABLE puzzles ADD COLUMN edition INTEGER NOT NULL DEFAULT 0;
ALTER TABLE attempts ADD COLUMN edition INTEGER;

-- What a Puzzle was before a load changed it.
CREATE TABLE puzzle_editions (
    puzzle_key BIGINT NOT NULL REFERENCES puzzles,
    edition INTEGER NOT NULL,
    fen TEXT NOT NULL,
    line TEXT NOT NULL,
    themes TEXT NOT NULL,
    PRIMARY KEY (puzzle_key, edition)
);
CREATE FUNCTION puzzle_changed() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    INSERT INTO puzzle_editions VALUES (old.key, old.edition, old.fen, old.line, old.themes);
    new.edition := old.edition + 1;
    RETURN new;
END $$;
CREATE TRIGGER puzzle_changed BEFORE UPDATE ON puzzles FOR EACH ROW
WHEN ((old.fen, old.line, old.themes) <> (new.fen, new.line, new.themes)) EXECUTE FUNCTION puzzle_changed();

-- Checking this key locks the Puzzle's row, so each new Attempt wrote a page of `puzzles` too.
ALTER TABLE attempts DROP CONSTRAINT attempts_puzzle_key_fkey;
CREATE FUNCTION puzzle_deleted() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    RAISE 'Attempts point at Puzzles: retire a Puzzle instead of deleting it';
END $$;
CREATE TRIGGER puzzle_deleted BEFORE DELETE OR TRUNCATE ON puzzles EXECUTE FUNCTION puzzle_deleted();

-- Each Attempt as it was served. The joins are for one Attempt at a time, whatever the planner expects.
CREATE VIEW whole_attempts AS
SELECT account_id, number, puzzle_key, puzzle_id,
    coalesce(served.fen, a.fen) AS fen, coalesce(served.line, a.line) AS line,
    difficulty, deviation, coalesce(served.themes, a.themes) AS themes,
    progress, serve_time, ending, last_move, rating_change, rating, rating_deviation, rating_volatility,
    resolve_time, last_replay_time, edition
FROM attempts a LEFT JOIN LATERAL (
    SELECT p.fen, p.line, p.themes FROM puzzles p
    WHERE a.fen = '' AND p.key = a.puzzle_key AND p.edition = coalesce(a.edition, 0)
    UNION ALL
    SELECT e.fen, e.line, e.themes FROM puzzle_editions e
    WHERE a.fen = '' AND e.puzzle_key = a.puzzle_key AND e.edition = coalesce(a.edition, 0)
    LIMIT 1
) served ON true;

-- Replicas of the last release read only copies, so Attempts get one until this time: for an hour.
ALTER TABLE catalogue ADD COLUMN copies_until BIGINT NOT NULL DEFAULT 0;
UPDATE catalogue SET copies_until = (extract(epoch FROM now()) + 3600) * 1e6 WHERE EXISTS (SELECT FROM accounts);

-- With no index on `ending`, resolving an Attempt adds nothing to any index.
DROP INDEX attempts_pending, attempts_failed;
CREATE INDEX review_queue_by_number ON review_queue (account_id, attempt_number);
