"""Loads a game folder into components, and defines what a kind of game provides."""
