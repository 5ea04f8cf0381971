"""The components that any game can declare: decks and tokens from tables, and boards."""
