"""What all commands share, those of `cli` and those that a kind of game adds."""
