"""From the confirmed columns to the few that are worth keeping."""
