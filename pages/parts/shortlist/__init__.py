"""Parts of the Shortlist page."""
