#!/bin/sh
# Prints the score, or fails if the code is not valid.
# pi runs checks.sh only after a run that exited 0, and only a failure there blocks a keep.
# So with --checked this exits 0 either way, and leaves its verdict for checks.sh.
cd "$(dirname "$0")/.." || exit
rm -f .auto/verdict
{{command}}
status=$?
[ "$1" = --checked ] || exit $status
echo $status > .auto/verdict
