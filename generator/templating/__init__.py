"""Fills templates and phrases with values, in a sandbox."""
