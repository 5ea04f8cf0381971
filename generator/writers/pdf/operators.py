"""Writes matrices and outlines as PDF operators. This needs no ReportLab, so a check or a preview never loads it."""

from functools import lru_cache

from fontTools.misc.transform import Transform

from generator.core.paths import Outline

_SEGMENTS = {"M": "%.3f %.3f m", "L": "%.3f %.3f l", "C": "%.3f %.3f %.3f %.3f %.3f %.3f c", "Z": "h"}


@lru_cache(maxsize=4096)
def write_matrix(matrix: Transform) -> str:
    return "{:.7f} {:.7f} {:.7f} {:.7f} {:.4f} {:.4f} cm".format(*matrix)


@lru_cache(maxsize=16384)
def write_outline(outline: Outline) -> str:
    return " ".join([_SEGMENTS[verb] % values for verb, values in outline.segments])
