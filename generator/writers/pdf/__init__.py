"""Writes pages as PDF and PDF/X."""
