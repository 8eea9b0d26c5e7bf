"""The shipped weights, the runtime that runs them, and their training."""
