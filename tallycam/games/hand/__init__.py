"""The games that are scored from what is left in each hand."""
