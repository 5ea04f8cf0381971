"""The rules of a track, and what can be proven about them."""
