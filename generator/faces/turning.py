"""Keeps the top of a back behind the top of its front, where both are art that was turned to fit."""

from dataclasses import replace

from fontTools.misc.transform import Transform

from generator.core.components import Design
from generator.drawing.nodes import Bitmap, Drawing, Face, Group, walk_nodes


def turn_back(face: Face, design: Design) -> Face:
    """A front is turned clockwise. From behind, its top then lies on the left, so a back turns the other way."""
    if design.template.removesuffix(".svg") != "picture-card":
        return face
    if not any(isinstance(node, Bitmap | Drawing) and not matrix.xx for node, matrix in walk_nodes(face.drawing.nodes)):
        return face
    half_turn = Group(face.drawing.nodes, Transform(-1, 0, 0, -1, *face.size))
    return Face(replace(face.drawing, nodes=(half_turn,)), face.size)
