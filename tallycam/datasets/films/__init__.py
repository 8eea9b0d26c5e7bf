"""Whole games on film, with their truth."""
