"""The benchmark's job in Typst. It runs in the folder that holds the deck."""

import typst

SOURCE = b"""
#set page(paper: "a4", margin: (x: 10.5mm, y: 16mm))
#set text(font: "Nunito", size: 9pt, lang: "de")
#let card(row) = box(width: 63mm, height: 88mm, inset: 4mm, stroke: 0.2mm, align(center)[
  #text(size: 14pt, weight: "black", row.title)
  #image(row.image, width: 25mm)
  #row.text
])
#grid(columns: 3, ..csv("cards.csv", row-type: dictionary).map(card))
"""

typst.compile(SOURCE, "typst.pdf", root=".", font_paths=["../fonts"], ignore_system_fonts=True)
