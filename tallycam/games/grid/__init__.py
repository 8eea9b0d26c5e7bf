"""Number grids between the card reader and the rules: from photos, and on a live table."""
