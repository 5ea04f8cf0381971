"""Changes to a game folder: the forms that the studio and the kinds share, new games, and zip files."""
