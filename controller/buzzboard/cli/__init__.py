"""The command line. Private. Each command imports what it needs when it runs, which keeps start-up short."""
