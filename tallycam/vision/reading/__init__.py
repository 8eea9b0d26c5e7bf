"""One picture to cards: find, rectify, read, count, doubt, arrange."""
