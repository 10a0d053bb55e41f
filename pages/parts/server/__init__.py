"""What the server does besides running pages."""
