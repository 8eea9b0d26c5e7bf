"""Card designs. Each deck is a new random design, and each card carries its truth."""
