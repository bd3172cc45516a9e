"""A value as JSON that is the same exactly when the values are. Nothing is ever made from it again."""

import json
import math
from collections import OrderedDict
from collections.abc import Iterator, MappingView
from itertools import islice
from types import MappingProxyType

from .values import NAMED, name_of, reduced

MOST_YIELDED = 100_000
MOST_PARTS = 2_000_000


class Incomparable(Exception):
    """Its text names the kind of value."""


class Drained:
    """What an iterator gave, and the type of the error that ended it."""

    def __init__(self, iterator):
        self.items, self.error = [], None
        try:
            self.items.extend(islice(iterator, MOST_YIELDED))
        except Exception as error:
            self.error = type(error)


def in_order(shown):
    return sorted(shown, key=json.dumps)


class Showing:
    def __init__(self):
        self.path, self.parts = [], 0
        self.saw_lazy = False

    def of(self, value):
        kind = type(value)
        if value is None or kind is bool or kind is str:
            return value
        if kind is int:
            return value if value.bit_length() < 64 else {"int": hex(value)}
        if kind is float:
            return value if math.isfinite(value) else {"float": str(value)}
        if id(value) in self.path:
            return {"same as level": self.path.index(id(value))}
        self.parts += 1
        if self.parts > MOST_PARTS:
            raise Incomparable("a value with too many parts")
        self.path.append(id(value))
        try:
            return self.compound(value, kind)
        finally:
            self.path.pop()

    def each(self, items):
        return [self.of(item) for item in items]

    def pairs(self, pairs):
        return [[self.of(key), self.of(item)] for key, item in pairs]

    def compound(self, value, kind):
        if kind is list:
            return self.each(value)
        if kind is tuple:
            return {"tuple": self.each(value)}
        if kind is bytes:
            return {"bytes": value.decode("latin-1")}
        if kind in (set, frozenset):
            return {kind.__name__: in_order(self.each(value))}
        if kind in (dict, MappingProxyType):
            return {kind.__name__: in_order(self.pairs(value.items()))}
        if kind is Drained:
            return {"yields": self.each(value.items), **({"raises": value.error.__name__} if value.error else {})}
        if isinstance(value, Iterator):
            self.saw_lazy = True
            return self.of(Drained(value))
        if isinstance(value, MappingView):
            return {kind.__name__: self.each(value)}
        if isinstance(value, NAMED):
            if not name_of(value):
                raise Incomparable("a function")
            return {"named": name_of(value)}
        if kind.__module__ == "numpy":
            return {f"numpy {value.dtype}": self.of(value.tolist())}
        return {kind.__qualname__: self.parts_of(value)}

    def parts_of(self, value):
        try:
            _, arguments, state, items, pairs = reduced(value)
        except Exception:
            raise Incomparable(f"a {type(value).__name__}") from None
        arguments = [part for part in arguments if part is not type(value)]
        if isinstance(value, (set, frozenset)):
            arguments = [set(value)]
        pairs = self.pairs(pairs) if isinstance(value, OrderedDict) else in_order(self.pairs(pairs))
        # A class may leave a part of its state out when it is copied.
        own = getattr(value, "__dict__", None)
        states = [self.of(part) for part in (state, own) if part is not None and not (type(part) is dict and not part)]
        parts = {"of": self.each(arguments), "items": self.each(items), "pairs": pairs}
        parts["state"] = states[:1] if states[:1] == states[1:] else states
        return {name: part for name, part in parts.items() if part}
