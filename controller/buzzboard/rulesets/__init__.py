"""The sports that Buzzboard knows, the rulesets that they are played by, and play with no table. Private."""
