"""Runs work in processes or threads. A browser's worker has neither, so there the tasks run one by one."""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from generator.host.packs import IS_BROWSER

_Task = TypeVar("_Task")
_Result = TypeVar("_Result")
# Windows lets one process wait for at most this many others.
_MOST_WORKERS = 61
# Threads are few, because each may hold a decoded photo in memory.
_MOST_THREADS = 3
IS_AVAILABLE = not IS_BROWSER


def map_in_processes(work: Callable[[_Task], _Result], tasks: Sequence[_Task]) -> Iterator[_Result]:
    """Run the tasks on all cores, and yield the results in the order of the tasks.

    Workers are spawned on every system, as Windows requires, so that tests on Linux cover the same code.
    """
    workers = min(os.cpu_count() or 1, len(tasks), _MOST_WORKERS)
    if workers < 2 or not IS_AVAILABLE:
        yield from map(work, tasks)
        return
    import multiprocessing
    from concurrent.futures import ProcessPoolExecutor

    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), run_in_background, (_end_with_parent,))
    try:
        yield from pool.map(work, tasks)
    finally:
        pool.shutdown(cancel_futures=True)


def map_in_threads(work: Callable[[_Task], _Result], tasks: Sequence[_Task]) -> Iterator[_Result]:
    """Run the tasks in threads, and yield the results in order.

    This suits image libraries, which release the interpreter lock. Only a few results are held at a time.
    """
    workers = min(os.cpu_count() or 1, len(tasks), _MOST_THREADS)
    if workers < 2 or not IS_AVAILABLE:
        yield from map(work, tasks)
        return
    from concurrent.futures import Future, ThreadPoolExecutor

    with ThreadPoolExecutor(workers) as pool:
        waiting: deque[Future[_Result]] = deque()
        for task in tasks:
            waiting.append(pool.submit(work, task))
            if len(waiting) > workers:
                yield waiting.popleft().result()
        yield from (future.result() for future in waiting)


def run_in_background(work: Callable[[], object]) -> None:
    threading.Thread(target=work, daemon=True).start()


def _end_with_parent() -> None:
    """End this worker when its parent ends, since a parent that is killed cannot tell it to stop."""
    import multiprocessing

    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
