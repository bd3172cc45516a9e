set -eu
. ./src/report.sh
echo "METRIC queries=$QUERIES"
echo "wrong_rows: $WRONG rows"
echo '{"cache": {"hits": 0.25}}'
