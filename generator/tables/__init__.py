"""CSV files and workbooks: reading them as people save them, and changing their rows."""
