"""The board of a track, and its other pieces."""
