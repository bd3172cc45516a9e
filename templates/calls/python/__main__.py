import sys

# Nothing is written beside Holdshort's own files.
writes_bytecode, sys.dont_write_bytecode = sys.dont_write_bytecode, True
from holdshort_calls import serve  # noqa: E402

sys.dont_write_bytecode = writes_bytecode
serve.main(*sys.argv[1:])
