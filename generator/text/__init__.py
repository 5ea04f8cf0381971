"""Fonts, shaping, markup and line breaks."""
