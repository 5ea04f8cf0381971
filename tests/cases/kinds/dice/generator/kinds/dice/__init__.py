"""A whole kind of game: each card shows a number to beat with one die."""
