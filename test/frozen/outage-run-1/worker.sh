cat > "$HOME/prompt"
gives() { printf 'QUERIES=%s\nWRONG=0\n' $1 > src/report.sh; echo "TRIED: $2"; }
case $HOLDSHORT_ATTEMPT in
0) gives 121 "a rehearsal" ;;
1) gives 100 "one join"; touch out.prof ;;
2 | 3) gives 110 "a cache" ;;
4) gives 90 "two joins"; sleep 60 ;;
5) gives 80 "an index"; touch "$HOME/unplugged" ;;
esac
echo '{"tokens": 1000, "cost_usd": 1.5}'
