"""The Learn page's ten steps: their tables, numbers, pictures and sentences."""
