"""The data and rules of a pipe game, and how they are read and checked."""
