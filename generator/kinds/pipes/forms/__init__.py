"""What the studio can edit in a pipe game."""
