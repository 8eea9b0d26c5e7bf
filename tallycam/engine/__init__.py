"""The rules: events in, state out. Standard library only."""
