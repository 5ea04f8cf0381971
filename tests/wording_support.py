"""What a leader should never have to read."""

import re

JARGON = re.compile(
    r"""
    (?<![\w-])--[a-z]+                                               # a flag
    | \.(toml|csv|svg|json|jpe?g|png|ttf|otf|txt|xlsx|ods)\b         # a file's ending
    | \b[a-z]+_[a-z_]+\b | \b[a-z]+\.[a-z_]{3,}\b                    # a setting or a variable
    | \w\ =\  | \[\[ | \[\w+[],] | </?[a-z]+> | &amp; | \b[a-z]+:[NESW]+\b  # what is written in a file
    | spielpresse\ (new|check|build|simulate|translate) | \bpip\ install
    | \b(viewBox|TOML|JSON|CSS|HTML|ICC|UTF-\d+|Kennung|id|goto|gain|true|false)\b | U\+
    | [„"]fonts[“"]
    """,
    re.VERBOSE,
)
