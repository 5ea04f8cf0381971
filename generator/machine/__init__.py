"""All that differs between computers and a browser: pixels, parallel work and storage."""
