"""A race along a track of fields, with one die, ladders and slides."""
