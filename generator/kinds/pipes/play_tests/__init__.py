"""Simulated games of a pipe game, and the advice that they give."""
