"""A game folder: its files, kept inside the folder, and its TOML settings."""
