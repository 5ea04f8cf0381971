"""The kinds of game, a folder each. Only `games.registry` finds them; nothing imports one."""
