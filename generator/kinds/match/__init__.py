"""The find-the-match game: any two round cards share exactly one symbol."""
