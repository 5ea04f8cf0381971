"""Prints a cell on a card, and reads its lines back from the PDF."""

from support import MM, build, letters, quiz

CENTRED = '<text data-box="5 5 53 78" text-anchor="middle">{{ text }}</text>'


def make_game(folder, text, template=CENTRED, **options):
    cell = text.replace('"', '""')
    return quiz(folder, f'text\n"{cell}"\n', template, **options)


def print_card(folder, text, template=CENTRED, *flags, **options):
    return build(make_game(folder, text, template, **options), "--only", "cards", *flags)


def read_letters(pdf):
    """Gives the card's letters without the sheet's label, which is smaller."""
    return [letter for letter in letters(pdf) if letter["upright"] and letter["size"] > 7.5]


def read_lines(pdf):
    """Gives each line's text, and the left edge of each of its letters in mm."""
    lines = {}
    for letter in read_letters(pdf):
        lines.setdefault(round(letter["matrix"][5], 1), []).append(letter)
    return [("".join(own["text"] for own in line), [own["x0"] / MM for own in line]) for line in lines.values()]
