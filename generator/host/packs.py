"""Tracks the parts that a browser fetches only when they are needed. An installation has them all."""

import sys

IS_BROWSER = sys.platform == "emscripten"
# `absent` holds the parts that are not fetched yet, and `wanted` those that the worker has to fetch now.
absent: set[str] = set()
wanted: set[str] = set()


class Pending(BaseException):
    """Ends a request that needs something from the browser. The worker supplies it and runs the request again.

    It is not an Exception, so that no handler on the way mistakes it for a fault.
    """


def require_pack(part: str) -> None:
    if part in absent:
        wanted.add(part)
        raise Pending
