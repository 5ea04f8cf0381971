"""`auto` designs one layout for a whole deck from what its table holds."""
