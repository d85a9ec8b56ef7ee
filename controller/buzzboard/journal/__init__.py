"""The store: an append-only journal in SQLite. Private. It knows no sport, and keeps states as opaque JSON."""
