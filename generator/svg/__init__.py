"""Reads SVG into drawings, and writes drawings as SVG."""
