"""What is kept: results, their history and origin, and the analyst's choices."""
