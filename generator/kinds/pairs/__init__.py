"""A game of pairs: all cards lie face down, and the players turn up two that belong together."""
