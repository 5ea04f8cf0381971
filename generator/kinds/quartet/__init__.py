"""A quartet: sets of four cards to collect, whose figures can also be played as trumps."""
