"""Finding, from the data alone, how the rows of a table hang together."""
