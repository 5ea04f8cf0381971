"""The kinds of game, a folder each. Only `game.registry` finds them; nothing imports one."""
