set -eu
. ./src/report.sh
echo "METRIC queries=$QUERIES"
echo "METRIC wrong_rows=$WRONG"
