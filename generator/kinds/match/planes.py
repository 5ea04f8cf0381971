"""Which symbols go on which card: the lines of a finite projective plane."""

# Perfect difference sets (Singer, 1938) by their modulus: each number but 0 is the difference of exactly one pair.
# Two shifted copies of such a set therefore share exactly one member. No plane has 43 or 111 points.
_DIFFERENCE_SETS = {
    7: (0, 1, 3),
    13: (0, 1, 3, 9),
    21: (0, 1, 4, 14, 16),
    31: (0, 1, 3, 8, 12, 18),
    57: (0, 1, 3, 13, 32, 36, 43, 52),
    73: (0, 1, 3, 7, 15, 31, 36, 54, 63),
    91: (0, 1, 3, 9, 27, 49, 56, 61, 77, 81),
}
LENGTHS = tuple(_DIFFERENCE_SETS)


def find_nearest_lengths(entries: int) -> tuple[int, int]:
    """Returns how many of the entries a deck can use, and how many the next larger deck needs. 0 means none."""
    return (
        max((length for length in LENGTHS if length <= entries), default=0),
        min((length for length in LENGTHS if length > entries), default=0),
    )


def deal_symbols(length: int) -> list[tuple[int, ...]]:
    """Returns the symbols of each card. Card n begins with symbol n, and each symbol takes each position once."""
    return [tuple((card + step) % length for step in _DIFFERENCE_SETS[length]) for card in range(length)]
