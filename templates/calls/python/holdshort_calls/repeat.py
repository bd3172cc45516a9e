"""Times one call for the audit: when its input is new, when it comes again, and when its result is used."""

from time import perf_counter

from .call import PLAIN, finished, follow
from .show import Showing


def timed(work, arguments, named):
    """The seconds of the call, and then of using its result as a scorer would."""
    began = perf_counter()
    result = work(*arguments, **named)
    returned = perf_counter()
    if type(result) not in PLAIN:
        for use in (lambda: result, lambda: iter(result), lambda: repr(result), lambda: result == object()):
            finished(use, (), {})
    return returned - began, perf_counter() - returned


def repeat(target, data):
    work = target.work
    if target.is_method:
        work = getattr(follow({**data, "calls": data["calls"][:-1]}), target.name)
    first, equal, untouched = (target.prepare(data)[-1][1:] for _ in range(3))
    call, use = timed(work, *first)
    try:
        is_kept = Showing().of(first) == Showing().of(untouched)
    except Exception:
        is_kept = False
    # Where a call changes its argument, the same object is no longer the same input.
    same = sum(timed(work, *first)) if is_kept else None
    return {"call": call, "use": use, "same": same, "equal": sum(timed(work, *equal))}
