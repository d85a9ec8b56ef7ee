"""The arena: a subscriber that knows the tables only by what they publish. Private."""
