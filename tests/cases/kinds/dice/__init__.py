"""A whole kind of game in one folder: each card shows a number to beat with one die."""
