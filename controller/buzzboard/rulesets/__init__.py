"""The sports that Buzzboard knows, and the rulesets that they are played by. Private."""
