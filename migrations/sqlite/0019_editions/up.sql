-- An Attempt whose `fen` is empty holds no copy of its Puzzle's position, line and Themes. It has
-- those of the Puzzle's `edition`, where NULL stands for 0. No stored row is rewritten here.
ALTER TABLE puzzles ADD COLUMN edition INTEGER NOT NULL DEFAULT 0;
ALTER TABLE attempts ADD COLUMN edition INTEGER;

-- What a Puzzle was before a load changed it.
CREATE TABLE puzzle_editions (
    puzzle_key INTEGER NOT NULL REFERENCES puzzles,
    edition INTEGER NOT NULL,
    fen TEXT NOT NULL,
    line TEXT NOT NULL,
    themes TEXT NOT NULL,
    PRIMARY KEY (puzzle_key, edition)
) STRICT, WITHOUT ROWID;
CREATE TRIGGER puzzle_changed AFTER UPDATE OF fen, line, themes ON puzzles
WHEN (old.fen, old.line, old.themes) <> (new.fen, new.line, new.themes) BEGIN
    INSERT INTO puzzle_editions VALUES (old.key, old.edition, old.fen, old.line, old.themes);
    UPDATE puzzles SET edition = old.edition + 1 WHERE key = old.key;
END;

-- Each Attempt as it was served. With a join in it, SQLite would make all of it for a LEFT JOIN.
CREATE VIEW whole_attempts AS
SELECT account_id, number, puzzle_key, puzzle_id,
    CASE WHEN fen <> '' THEN fen ELSE coalesce(
        (SELECT p.fen FROM puzzles p WHERE p.key = a.puzzle_key AND p.edition = coalesce(a.edition, 0)),
        (SELECT e.fen FROM puzzle_editions e WHERE e.puzzle_key = a.puzzle_key AND e.edition = coalesce(a.edition, 0))
    ) END AS fen,
    CASE WHEN fen <> '' THEN line ELSE coalesce(
        (SELECT p.line FROM puzzles p WHERE p.key = a.puzzle_key AND p.edition = coalesce(a.edition, 0)),
        (SELECT e.line FROM puzzle_editions e WHERE e.puzzle_key = a.puzzle_key AND e.edition = coalesce(a.edition, 0))
    ) END AS line,
    difficulty, deviation,
    CASE WHEN fen <> '' THEN themes ELSE coalesce(
        (SELECT p.themes FROM puzzles p WHERE p.key = a.puzzle_key AND p.edition = coalesce(a.edition, 0)),
        (SELECT e.themes FROM puzzle_editions e WHERE e.puzzle_key = a.puzzle_key AND e.edition = coalesce(a.edition, 0))
    ) END AS themes,
    progress, serve_time, ending, last_move, rating_change, rating, rating_deviation, rating_volatility,
    resolve_time, last_replay_time, edition
FROM attempts a;

-- Processes of the last release read only copies, so Attempts get one until this time: for an hour.
ALTER TABLE catalogue ADD COLUMN copies_until INTEGER NOT NULL DEFAULT 0;
UPDATE catalogue SET copies_until = (strftime('%s', 'now') + 3600) * 1000000 WHERE EXISTS (SELECT 1 FROM accounts);

DROP INDEX attempts_failed;
CREATE INDEX review_queue_by_number ON review_queue (account_id, attempt_number);
