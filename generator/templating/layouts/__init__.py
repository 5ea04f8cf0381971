"""Layouts: a card's look as data, compiled to an SVG template. `auto` designs one from a table."""
