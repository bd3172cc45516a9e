import { expect, test } from "vitest";
import { namedFiles, syntaxErrorIn } from "../../src/formats/named-files.ts";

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

test.for([
  "(cd src && true) && sh score.sh",
  "((cd src) && true); sh score.sh",
  "cd src | true; sh score.sh",
  "true | { cd src; }; sh score.sh",
  "x=$(cd src; pwd) sh score.sh",
  "echo `cd src`; sh score.sh",
  "cat <(cd src); sh score.sh",
  "cd src & sh score.sh",
  "cd src && true & wait; sh score.sh",
  "sh -c 'cd src'; sh score.sh",
  "enter() { cd src; }; sh score.sh",
  "enter() (cd src); enter; sh score.sh",
  "(enter() { cd src; }); enter; sh score.sh",
  "cd src && cd - && sh score.sh",
  "x=$(sh score.sh); cd src",
  "if [ ! -f a ]; then cd src; exit 1; fi; sh score.sh",
  "cat <<END\ncd src\nsh other.sh\nEND\nsh score.sh",
  "cat <<END\n$(sh score.sh)\nEND",
  "cat <<'END'\n$(sh other.sh) it's\nEND\nsh score.sh",
  "true # cd src\nsh score.sh # sh other.sh",
  "true # it's\nsh score.sh",
  "echo a#b; sh score.sh",
  "echo 'a\n# b'; sh score.sh",
  "echo '$(sh other.sh)' 'cd src'; sh sc\"or\"'e'\\.sh",
  "true &&\n  # why\n  sh score.sh",
  "bash -ce 'sh score.sh'",
  "sh -c -- 'sh score.sh'",
  "sh 2>/dev/null score.sh",
  "bash -eo pipefail <<END\nsh score.sh\nEND",
  "cat <<END | sh -s x\nsh score.sh\nEND",
  "eval 'sh score.sh'",
  "case $1 in other.sh) sh score.sh;; esac",
  "again() { sh score.sh; again; }; again; again",
])("%j runs only score.sh", (command) => {
  expect([run(command), syntaxErrorIn(command)]).toEqual([["score.sh"], undefined]);
});

test.for([
  "cd src && true; sh score.sh",
  "(cd src && sh score.sh)",
  "{ cd src; }; sh score.sh",
  "cd -P -- src || exit 1\nsh score.sh",
  "command cd src; sh score.sh",
  "eval cd src; sh score.sh",
  "enter() { cd src; }; enter; sh score.sh",
  "score() { sh score.sh; }; cd src; score",
  "score() { cd src; sh score.sh; }; trap score EXIT",
  "cd src; echo $(sh score.sh); cd ..",
  "cd src; true | sh -c 'sh score.sh' &",
  "if true; then cd src; sh score.sh; fi",
])("%j runs only src/score.sh", (command) => expect(run(command)).toEqual(["src/score.sh"]));

test.for([
  ["if [ -d a ]; then cd a; fi", ["a", "."]],
  ["if x; then cd a; elif y; then cd b; else cd c; fi", ["a", "b", "c"]],
  ["[ -d a ] && cd a", ["a", "."]],
  ["[ -f x ] || cd a", ["a", "."]],
  ["case $1 in x) cd a;; y) cd b;; esac", ["b", "a", "."]],
  ["while x; do cd a; done", ["a", "a/a", "."]],
  ["for n in 1 2; do cd a; make; cd ..; done", ["."]],
  ["enter() { x && return; cd a; }; enter", ["a", "."]],
  ["pushd a", ["a", "."]],
  ["pushd a; cd b; popd", [".", "b"]],
  ["cd a &> /dev/null", ["a", "."]],
])("after %j, a script may run in %j", ([command, folders]) => {
  const scripts = namedFiles(`${command}; sh s.sh`, "/").filter(({ path }) => path.endsWith("s.sh"));
  expect(scripts).toEqual(
    folders.map((folder, at) => ({ path: `${folder}/s.sh`.replace("./", ""), role: at ? "guess" : "program" })),
  );
});

test("files come in the order that stored digests hold", () => {
  expect(run("f() { sh f.sh; }; echo $(sh c.sh $(sh a.sh)) $(sh b.sh); sh g.sh; f; f")).toEqual(
    ["f", "g", "a", "b", "c"].map((name) => `${name}.sh`),
  );
});

test.for([
  ["sh score.sh 'x", /single quote/],
  ["if true; then sh score.sh", /fi/],
  ['echo "$(sh score.sh; fi)"', /fi/],
  ["env sh -c 'sh score.sh \"x'", /double quote/],
  ["eval 'sh score.sh &&'", /&&/],
  ["sh <<END\n(sh score.sh\nEND", /\)/],
  ["$(".repeat(3000), /nested too deeply/],
  [Array.from({ length: 30 }, (_, n) => `x && cd ${n}`).join("\n"), /too many ways/],
])("what cannot be read says why: %#", ([command, cause]) => expect(syntaxErrorIn(command)).toMatch(cause));

test.for([
  "python3 <<END\nprint('a', (1\nEND",
  `hyperfine -n "it's" ./a`,
  "zsh -c 'for n (1 2) ./a'",
  'eval "$OPEN a; }"',
  `sh score.sh -c "it's"`,
])("text that is not for this shell is no error: %j", (command) => expect(syntaxErrorIn(command)).toBeUndefined());
