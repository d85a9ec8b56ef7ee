"""What every layer shares: errors, and the reading of what people send and save. Private."""
