"""Arguments as JSON, and back. A type that JSON lacks is an object with one key, such as {"$tuple": [1, 2]}.

Variation leaves alone what stands under "$fixed".
"""

import copyreg
import importlib
import math
import sys
from types import BuiltinFunctionType, FunctionType, MethodDescriptorType

NAMED = (type, FunctionType, BuiltinFunctionType, MethodDescriptorType)


class Unstorable(Exception):
    """Its text names the kind of value."""


def fixed(data):
    return {"$fixed": data}


def find(name):
    module, path = name.split(":")
    found = importlib.import_module(module)
    for part in path.split("."):
        found = getattr(found, part)
    return found


def name_of(value):
    """The name by which a function or a class can be imported, if it has one."""
    module = getattr(value, "__module__", None) or getattr(getattr(value, "__objclass__", None), "__module__", None)
    name = f"{module}:{getattr(value, '__qualname__', '')}"
    try:
        return name if module != "__main__" and module in sys.modules and find(name) is value else None
    except AttributeError:
        return None


def reduced(value):
    """How Python would make this object again: a function, its arguments, a state, items and pairs."""
    reducer = copyreg.dispatch_table.get(type(value))
    parts = reducer(value) if reducer else value.__reduce_ex__(2)
    maker, arguments, state, items, pairs = (*parts, None, None, None)[:5]
    return maker, arguments, state, list(items or ()), list(pairs or ())


def encode_arguments(arguments, named, recipe_of, depth=0):
    pairs = [*enumerate(arguments), *named.items()]
    return {str(key): encode(value, recipe_of, depth + 1) for key, value in pairs}


def encode_object(value, recipe_of, depth):
    try:
        maker, arguments, state, items, pairs = reduced(value)
    except Exception:
        raise Unstorable(f"a {type(value).__name__}") from None
    parts = {"by": maker, "state": state, "items": items, "pairs": pairs}
    data = {key: encode(part, recipe_of, depth + 1) for key, part in parts.items() if part is not None and part != []}
    made = {"$make": {**data, "args": encode_arguments(arguments, {}, recipe_of, depth)}}
    # A private or packed state has rules of its own, which a variation would break.
    is_public = state is None or (type(state) is dict and not any(str(key).startswith("_") for key in state))
    return made if is_public and not any(type(part) is bytes for part in arguments) else fixed(made)


def encode(value, recipe_of, depth=0):
    """`recipe_of` gives the calls that made an object, where those were seen."""
    kind = type(value)
    if value is None or kind is bool or kind is str:
        return value
    if kind is int:
        return value if abs(value) < 2**53 else {"$int": str(value)}
    if kind is float:
        if not math.isfinite(value):
            return fixed({"$float": str(value)})
        return {"$float": value} if value.is_integer() else value
    if depth > 60:
        raise Unstorable("a value that holds itself, or is nested too deep")
    if kind is bytes:
        return {"$bytes": value.decode("latin-1")}
    if kind in (list, tuple, set, frozenset):
        items = [encode(item, recipe_of, depth + 1) for item in value]
        return items if kind is list else {f"${kind.__name__}": items if kind is tuple else sorted(items, key=repr)}
    if kind is dict:
        # JavaScript, which varies the calls, would move a key that is a number to the front.
        if all(type(key) is str and not key.startswith("$") and not key.isdigit() for key in value):
            return {key: encode(item, recipe_of, depth + 1) for key, item in value.items()}
        return {"$dict": [encode(list(pair), recipe_of, depth + 1) for pair in value.items()]}
    if isinstance(value, NAMED):
        name = name_of(value)
        if not name:
            raise Unstorable("a function or a class that cannot be imported")
        return fixed({"$name": name})
    recipe = recipe_of(value)
    return {"$made": recipe} if recipe else encode_object(value, recipe_of, depth)


def decode_arguments(data, follow):
    arguments = []
    while str(len(arguments)) in data:
        arguments.append(decode(data[str(len(arguments))], follow))
    return arguments, {key: decode(value, follow) for key, value in data.items() if not key.isdigit()}


def make(data, follow):
    made = decode(data["by"], follow)(*decode_arguments(data["args"], follow)[0])
    state = decode(data.get("state"), follow)
    if state is not None and hasattr(made, "__setstate__"):
        made.__setstate__(state)
    elif state is not None:
        for part in state if type(state) is tuple else [state]:
            for name, value in (part or {}).items():
                object.__setattr__(made, name, value)
    for item in decode(data.get("items", []), follow):
        made.append(item)
    for key, value in decode(data.get("pairs", []), follow):
        made[key] = value
    return made


TAGS = {
    "$fixed": lambda inner: inner,
    "$int": int,
    "$float": float,
    "$bytes": lambda text: text.encode("latin-1", "replace"),
    "$tuple": tuple,
    "$set": set,
    "$frozenset": frozenset,
    "$dict": dict,
    "$name": find,
}


def decode(data, follow):
    """`follow` makes an object from its recipe."""
    kind = type(data)
    if kind is list:
        return [decode(item, follow) if type(item) in (list, dict) else item for item in data]
    if kind is not dict:
        return data
    if len(data) == 1:
        [(tag, inner)] = data.items()
        if tag == "$made":
            return follow(inner)
        if tag == "$make":
            return make(inner, follow)
        if tag in TAGS:
            return TAGS[tag](decode(inner, follow))
    return {key: decode(value, follow) for key, value in data.items() if not key.startswith("$")}
