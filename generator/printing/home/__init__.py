"""The PDF for a printer at home."""
