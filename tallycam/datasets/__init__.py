"""Generated artwork, scenes and films with their truth, and evaluation against a truth."""
