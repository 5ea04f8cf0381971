"""What the designer asks about a layout."""
