-- One schema for SQLite and PostgreSQL. Times are milliseconds since 1970, by the database's clock.
-- A released migration is never edited: add another.

-- A row is a server's lease. Deleting it frees all that the server held, and fences off its writes.
CREATE TABLE servers (
    id TEXT PRIMARY KEY,
    level TEXT NOT NULL,
    address TEXT NOT NULL DEFAULT '',
    players BIGINT NOT NULL DEFAULT 0,
    renewed_ms BIGINT NOT NULL
);

CREATE TABLE accounts (
    name TEXT PRIMARY KEY,
    password_hash TEXT NOT NULL,
    role TEXT NOT NULL DEFAULT 'player',
    ban TEXT NOT NULL DEFAULT '',
    muted_until_ms BIGINT NOT NULL DEFAULT 0,
    attempts BIGINT NOT NULL DEFAULT 0,
    attempted_ms BIGINT NOT NULL DEFAULT 0,
    server TEXT REFERENCES servers (id) ON DELETE SET NULL,
    playing TEXT NOT NULL DEFAULT '',
    ticket TEXT UNIQUE,
    ticket_until_ms BIGINT NOT NULL DEFAULT 0
);
CREATE INDEX accounts_by_server ON accounts (server);

-- The id is the name in lower case. The sheet is JSON: look, stats, skills and whereabouts.
CREATE TABLE characters (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    account TEXT NOT NULL REFERENCES accounts (name) ON DELETE CASCADE,
    sheet TEXT NOT NULL
);
CREATE INDEX characters_by_account ON characters (account);

CREATE TABLE holdings (
    owner TEXT NOT NULL REFERENCES characters (id) ON DELETE CASCADE,
    item TEXT NOT NULL,
    count BIGINT NOT NULL CHECK (count > 0),
    PRIMARY KEY (owner, item)
);

-- What lies on the ground. The place is JSON. The claim names the time that its server took it over.
CREATE TABLE drops (
    id TEXT PRIMARY KEY,
    level TEXT NOT NULL,
    server TEXT REFERENCES servers (id) ON DELETE SET NULL,
    item TEXT NOT NULL,
    count BIGINT NOT NULL CHECK (count > 0),
    place TEXT NOT NULL,
    claim TEXT
);

CREATE TABLE guilds (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL
);

CREATE TABLE guild_members (
    member TEXT PRIMARY KEY REFERENCES characters (id) ON DELETE CASCADE,
    guild TEXT NOT NULL REFERENCES guilds (id) ON DELETE CASCADE,
    rank TEXT NOT NULL
);
CREATE INDEX guild_members_by_guild ON guild_members (guild);

CREATE TABLE audit (
    at_ms BIGINT NOT NULL,
    actor TEXT NOT NULL,
    deed TEXT NOT NULL
);
CREATE INDEX audit_by_time ON audit (at_ms);

-- What servers write for `sconce watch`, as JSON, and what it finds.
CREATE TABLE conduct (
    at_ms BIGINT NOT NULL,
    account TEXT NOT NULL,
    record TEXT NOT NULL
);
CREATE INDEX conduct_by_time ON conduct (at_ms);

CREATE TABLE reports (
    at_ms BIGINT NOT NULL,
    account TEXT NOT NULL,
    sign TEXT NOT NULL,
    detail TEXT NOT NULL
);
CREATE INDEX reports_by_time ON reports (at_ms);
