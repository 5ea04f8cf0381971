"""What a browser fetches only when it is first needed. An installed spielpresse has everything at hand."""

import sys

IS_BROWSER = sys.platform == "emscripten"
# The parts that the browser's worker could still fetch, and those of them that it is to fetch now.
absent: set[str] = set()
wanted: set[str] = set()


class Pending(BaseException):
    """Python cannot wait for a browser. So the work ends here, and is started again once the worker has what it lacks.

    It is no Exception, since nothing on the way may take it for a fault.
    """


def need(part: str) -> None:
    if part in absent:
        wanted.add(part)
        raise Pending
