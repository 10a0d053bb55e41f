"""Exporting, saving and opening."""
