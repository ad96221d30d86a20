-- An Account with one Session, and no identity until it is claimed. Times are seconds since 1970.
CREATE TABLE trials (
    account_id INTEGER PRIMARY KEY REFERENCES accounts ON DELETE CASCADE,
    create_time INTEGER NOT NULL
) STRICT;
