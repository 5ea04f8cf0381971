"""The data and rules of a lodging game, and how they are read and checked."""
