"""The flags, the config file and the Settings page: where each setting comes from, and changing it while running."""
