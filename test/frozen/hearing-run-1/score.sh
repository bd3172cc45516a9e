[ ! -e "$HOME/unplugged" ] || { echo 'no device' >&2; exit 1; }
set -eu
. ./src/report.sh
echo "METRIC queries=$QUERIES"
echo "METRIC wrong_rows=$WRONG"
