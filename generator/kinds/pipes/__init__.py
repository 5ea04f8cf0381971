"""Pipe games such as Löschteich: tiles, validator, referee and solver."""
