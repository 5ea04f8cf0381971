"""Printing only what has changed since an earlier PDF."""
