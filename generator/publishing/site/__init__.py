"""`site`: the front page, and the studio as static files with Python inside."""
