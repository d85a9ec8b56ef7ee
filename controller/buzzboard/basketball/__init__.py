"""A companion to Statis Pro Basketball: the playmat's bookkeeping. Private, and pure. It invents no cards."""
