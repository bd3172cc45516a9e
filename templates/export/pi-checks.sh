#!/bin/sh
# Fails unless the plan's test passes and its controls hold. pi then refuses a keep.
cd "$(dirname "$0")/.." || exit
[ -f .auto/verdict ] || exec {{command}}
status=$(cat .auto/verdict)
rm .auto/verdict
[ "$status" = 0 ] && exit
echo "The code is not valid. The output of .auto/measure.sh says why."
exit 1
