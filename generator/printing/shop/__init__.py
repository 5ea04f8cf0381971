"""The files for a print shop."""
