"""Choosing a deck's look from pictures."""
