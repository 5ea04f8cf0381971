"""Lodging games such as the Häuserspiel: prices, board, events and simulation."""
