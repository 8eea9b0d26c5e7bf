"""Frames to what lies and moves on the table over time."""
