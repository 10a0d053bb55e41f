"""How rows hang together: shuffles, shadows, row samples and folds."""
