"""Simulated games of a lodging game, and the advice that they give."""
