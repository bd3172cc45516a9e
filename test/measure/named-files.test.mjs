import { expect, test } from "vitest";
import { namedFiles } from "../../src/formats/named-files.ts";

const run = (command) => namedFiles(command, "/home/a").flatMap(({ path, role }) => (role === "argument" ? [] : path));

test.for([
  ["node --expose-gc bench/run.mjs src/a.js", ["bench/run.mjs"]],
  ["node --import ./hook.mjs run.mjs", ["hook.mjs", "run.mjs"]],
  ["node -e 'require(\"./a.js\")'", []],
  ["A=1 env -u B timeout 60 /usr/bin/python3.12 -u -X dev eval.py", ["eval.py"]],
  ["python -m a.b", ["a/b.py", "a/b/__main__.py", "src/a/b.py", "src/a/b/__main__.py"]],
  ["uv run --with numpy eval.py", ["eval.py"]],
  ["poetry run python 'my eval.py' 2>&1 | tee out.py", ["my eval.py"]],
  ["npx -y tsx run.ts", ["run.ts"]],
  ["bash -o pipefail -c 'cd bench && ./run.sh'", ["bench/run.sh"]],
  ["npm run build >/dev/null && npm -w packages/a test", ["package.json", "packages/a/package.json"]],
  ["make -C c -f Bench.mk time", ["c/Bench.mk"]],
  ["sh ~/score.sh > /tmp/log.sh < /dev/null", ["/home/a/score.sh"]],
  ['echo "$(node $(pwd)/a.mjs)" `sh b.sh`', ["b.sh", "a.mjs"]],
  [
    "$PY -m cProfile a.py; mpirun -np 2 python b.py; yarn tsx c.ts; hyperfine 'node d.js'",
    ["a.py", "b.py", "c.ts", "d.js"],
  ],
  [
    "sh -e < a.sh; python3 - < b.py; node c.js < d.js; python -m e . < f.py",
    ["a.sh", "b.py", "c.js", "e.py", "e/__main__.py", "src/e.py", "src/e/__main__.py"],
  ],
  ["python3 <<END", []],
  ["uv run --directory a eval.py --directory b; uv --directory=c run eval.py", ["a/eval.py", "c/eval.py"]],
  ["env -C a sh run.sh; numactl -C 3 sh run.sh", ["a/run.sh", "run.sh"]],
  ["go run ./cmd/bench; go run a.go", ["cmd/bench/main.go", "a.go"]],
  ["sh $SOMEWHERE/score.sh; touch /tmp/mark", []],
  ["# first\nsh a.sh\nsh \\\n b.sh", ["a.sh", "b.sh"]],
])("%j runs %j", ([command, files]) => expect(run(command)).toEqual(files));
