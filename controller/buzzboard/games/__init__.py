"""Games as records: their commands, their past, and replay. It is what lets the services name no sport."""
