"""The file's format. To change it, append a migration and add a sample store to the tests; never edit one."""

APPLICATION_ID = 0x42757A7A  # "Buzz"

MIGRATIONS = (
    """
    CREATE TABLE notes (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
    INSERT INTO notes VALUES ('journal_id', lower(hex(randomblob(8))));

    -- A record is one game, inspection or tournament. `setup` never changes; `summary` is for lists.
    CREATE TABLE records (
        id TEXT PRIMARY KEY, shelf TEXT NOT NULL, kind TEXT NOT NULL, started TEXT NOT NULL,
        setup TEXT NOT NULL, summary TEXT NOT NULL, last_entry INTEGER NOT NULL
    );
    CREATE INDEX records_by_shelf ON records (shelf, last_entry);

    -- `follows` links a move to the one before it. An undo is no move: `stands` names the move that it went back to.
    -- An entry with no record holds only events, such as the board's.
    CREATE TABLE entries (
        id INTEGER PRIMARY KEY, time TEXT NOT NULL, record_id TEXT, revision INTEGER, request_id TEXT, request TEXT,
        command TEXT, state TEXT, label TEXT, effect TEXT, follows INTEGER, stands INTEGER,
        first_seq INTEGER NOT NULL, last_seq INTEGER NOT NULL
    );
    CREATE UNIQUE INDEX entries_by_request ON entries (request_id) WHERE request_id IS NOT NULL;

    CREATE TABLE events (seq INTEGER PRIMARY KEY, body TEXT NOT NULL);
    """,
)

VERSION = len(MIGRATIONS)
