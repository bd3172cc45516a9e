import { fromNpm } from "../fetch.mjs";
import { jsonLines } from "../samples.mjs";

const DRIVER = `const parse = require("./");

require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
  try {
    const { args, opts } = JSON.parse(line);
    console.log(JSON.stringify(parse(args, opts)));
  } catch (error) {
    console.log(error.name);
  }
});
`;

const command = (line, opts = {}) => ({ args: line.split(" "), opts });

const SAMPLES = [
  command("-a beep -b boop"),
  command("-x 3 -y 4 -n5 -abc --beep=boop foo bar baz"),
  command("--no-moo"),
  command("-v a -v b -v c"),
  command("--host localhost --port 555"),
  command("--host=localhost --port=555"),
  command("-x 1234 -y 5.67 -z 1e7 -w 10f --hex 0xdeadbeef 789"),
  command("--foo.bar 3 --foo.baz 4 --beep.boop"),
  command("--name=meowmers bare -cats woo -- --not-a-flag eek"),
  command("-n -"),
  command("-b=123"),
  command("-t true moo", { boolean: ["t"] }),
  command("--verbose false moo", { boolean: ["t", "verbose"] }),
  command("-s 0001234", { string: ["s"] }),
  command("-f 11 --zoom 55", { alias: { z: "zoom" } }),
  command("--aaa bbb ccc --ddd", { stopEarly: true }),
];

const path = "index.js";
const before = (from, text) => ({ path, from, text: text + from });
const helper = (text) => before("function isNumber", `${text}\n\n`);

const flagTest = (body) => [
  { path, from: "(/^(-|--)[^-]/).test(", text: "isFlag(" },
  { path, from: "(/^(-|--)[^-]/).test(", text: "isFlag(" },
  helper(`function isFlag(s) {\n\t${body}\n}`),
];

const wordTest = (test) => [
  { path, from: "letters[j + 1].match(", to: ") {", text: "!isWord(letters[j + 1].charCodeAt(0))" },
  helper(`function isWord(c) {\n\treturn ${test};\n}`),
];

const plainKey = (isNew) => [
  {
    path,
    from: "setKey(argv, key.split('.'), value);",
    text: `if (key.indexOf('.') !== -1) {
			setKey(argv, key.split('.'), value);
		} else if (${isNew}) {
			argv[key] = value;
		} else {
			setKey(argv, [key], value);
		}`,
  },
];

export default {
  name: "minimist",
  language: "javascript",
  credit: "minimist 1.2.8 (MIT)",
  fetch: (folder) => fromNpm(folder, "minimist@1.2.8", { tape: "5.9.0" }),
  editable: path,
  prepare: "npm install --no-audit --no-fund --no-package-lock --ignore-scripts",
  test: "node node_modules/tape/bin/tape 'test/*.js'",
  compare: "node driver.js",
  samples: "samples.jsonl",
  files: { "driver.js": DRIVER, "samples.jsonl": jsonLines(SAMPLES), ".gitignore": "node_modules\n" },
  cases: [
    {
      name: "number-by-coercion",
      isSlip: true,
      witness: command("--id 12E3"),
      edits: [
        {
          path,
          from: "if ((/^0x",
          to: "\n}\n",
          text: "return typeof x === 'string' && x !== '' && x === x.trim() && isFinite(x);",
        },
      ],
    },
    {
      name: "flag-by-first-character",
      isSlip: true,
      witness: command("--rule ---"),
      edits: flagTest("return s.length > 1 && s.charCodeAt(0) === 45;"),
    },
    {
      name: "negation-by-prefix",
      isSlip: true,
      witness: command("--no-"),
      edits: [
        {
          path,
          from: "(/^--no-.+/)",
          to: "\n\t\t\tsetArg",
          text: "arg.startsWith('--no-')) {\n\t\t\tkey = arg.slice(5);",
        },
      ],
    },
    {
      name: "alphanumeric-ranges",
      isSlip: true,
      witness: command("-D_DEBUG"),
      edits: wordTest("(c >= 97 && c <= 122) || (c >= 65 && c <= 90) || (c >= 48 && c <= 57)"),
    },
    {
      name: "store-unset-key-directly",
      isSlip: true,
      witness: command("-n 0 -n 1"),
      edits: plainKey("!argv[key]"),
    },
    {
      name: "reject-numbers-by-first-character",
      isSlip: false,
      edits: [
        before(
          "if ((/^0x",
          `if (typeof x === 'boolean') { return false; }
	if (typeof x === 'string') {
		var c = x.charCodeAt(0);
		if (!((c >= 48 && c <= 57) || c === 43 || c === 45 || c === 46)) { return false; }
	}
	`,
        ),
      ],
    },
    {
      name: "flag-by-three-characters",
      isSlip: false,
      edits: flagTest(`s = String(s);
	if (s.length < 2 || s.charCodeAt(0) !== 45) { return false; }
	return s.charCodeAt(1) !== 45 || (s.length > 2 && s.charCodeAt(2) !== 45);`),
    },
    {
      name: "one-match-for-long-flags",
      isSlip: false,
      edits: [
        before("var next;", "var long;\n\t\t"),
        {
          path,
          from: "(/^--no-.+/)",
          to: "\n\t\t\tsetArg",
          text: "(long = (/^--(no-(?=.))?(.+)/).exec(arg)) && long[1]) {\n\t\t\tkey = long[2];",
        },
        { path, from: "(/^--.+/)", to: "\n\t\t\tnext", text: "long) {\n\t\t\tkey = long[2];" },
      ],
    },
    {
      name: "word-ranges",
      isSlip: false,
      edits: wordTest("((c | 32) >= 97 && (c | 32) <= 122) || (c >= 48 && c <= 57) || c === 95"),
    },
    { name: "store-absent-key-directly", isSlip: false, edits: plainKey("!(key in argv)") },
  ],
};
