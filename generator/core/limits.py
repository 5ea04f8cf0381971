"""Limits far above real use. Input past them is refused before the work starts."""

FILE_BYTES = 50_000_000
# A spreadsheet is a zip archive.
UNPACKED_BYTES = 200_000_000
WORKBOOK_ELEMENTS = 5_000_000
MERGED_CELLS = 1_000_000
# These two count empty cells and lines too, up to the last that is filled.
GRID_CELLS = 5_000_000
TABLE_LINES = 200_000
PICTURE_PIXELS = 100_000_000
CARDS = 20_000
# The most decks, tokens and boards that game.toml may declare.
COMPONENTS = 20
BOARD_COPIES = 200
CELL_CHARACTERS = 10_000
COLUMNS = 200
LAYOUT_BOXES = 200
SVG_ELEMENTS = 100_000
SVG_DEPTH = 60
TEMPLATE_STEPS = 200_000
SIDE_MM = 1200
# The most files in a game that is shared as a zip file. UNPACKED_BYTES limits its size.
ARCHIVE_FILES = 5000
