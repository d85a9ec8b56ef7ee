"""Everything that is saved, in one SQLite file.

`journal` is that file, with its backups and its repair. `records` keeps states that have a history and can be undone,
such as games and teams. A feature's own `storage.py` says what it saves in them.
"""
