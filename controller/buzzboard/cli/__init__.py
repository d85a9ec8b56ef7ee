"""The command line. Each command imports what it needs when it runs, which keeps start-up short."""

from buzzboard.cli._app import main

__all__ = ["main"]
