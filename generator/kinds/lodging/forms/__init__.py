"""What the studio can edit in a lodging game."""
