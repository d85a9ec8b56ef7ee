"""The HTTP server, pairing and the pages. Each feature has its own `routes.py`, built on `routing`."""
