"""From a loaded game to its PDFs in the output folder."""
