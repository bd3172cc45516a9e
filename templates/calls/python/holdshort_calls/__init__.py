"""Records the calls of a function, and makes them again."""
