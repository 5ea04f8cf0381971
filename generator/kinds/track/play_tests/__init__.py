"""Simulated races, and the advice that follows from them."""
