"""Parts of the Validate page."""
