"""Boruta beside other ways to choose columns."""
