"""Pixels to cards. Knows no game."""
