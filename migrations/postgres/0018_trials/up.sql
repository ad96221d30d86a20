-- An Account with one Session, and no identity until it is claimed. Times are seconds since 1970.
CREATE TABLE trials (
    account_id BIGINT PRIMARY KEY REFERENCES accounts ON DELETE CASCADE,
    create_time BIGINT NOT NULL
);
