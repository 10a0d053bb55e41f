"""Parts of the Sample size page."""
