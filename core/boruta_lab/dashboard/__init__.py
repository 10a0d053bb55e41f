"""What the server keeps for each visitor: a table, settings, runs and jobs."""
