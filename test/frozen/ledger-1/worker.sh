case $HOLDSHORT_ATTEMPT in 1) q=90;; 2) q=100;; 3) q=nan;; 4) q='(';; 5) q=80; touch stray;; 6) exit 1;; 7) q=1;; *) q=40;; esac
printf 'QUERIES=%s\nWRONG=0\n' "$q" > src/report.sh
echo "TRIED: $q"
echo '{"tokens": 1000}'
