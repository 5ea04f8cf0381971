"""Lays out the rule sheet and the booklet."""
