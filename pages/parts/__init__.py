"""What the pages are made of: a folder per page, with shared/ and server/."""
