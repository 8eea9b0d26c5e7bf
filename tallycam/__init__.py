"""Point a camera at a card game: it reads the cards, applies the rules and keeps the score."""
