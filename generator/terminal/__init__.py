"""The output and options shared by the commands in `cli` and those that a kind of game adds."""
