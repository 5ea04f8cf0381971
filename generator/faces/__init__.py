"""Renders a design into a face, and the passes over faces: preflight, cropping, bleed and the ink saver."""
