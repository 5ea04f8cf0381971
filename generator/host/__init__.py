"""All that differs between an installed spielpresse and one in a browser: pixels, parallel work, storage, packs."""
