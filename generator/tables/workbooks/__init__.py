"""The sheets of a workbook, with each cell as its spreadsheet shows it."""

from generator.tables.workbooks.sheets import BadCell

__all__ = ["BadCell"]
