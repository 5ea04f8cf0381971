"""Bingo with words or pictures: a sheet for each player, and the caller's cards."""
