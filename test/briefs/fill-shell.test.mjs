import { expect, test } from "vitest";
import { fillShell } from "../../src/brief/parameters/fill-shell.ts";

const fill = (command, value) => fillShell(command, new Map([["v", value]]));

test.for([
  "eval echo {{v}}",
  'command eval "$(echo {{v}})"',
  "trap 'rm {{v}}' EXIT",
  "bash -o pipefail -c 'echo {{v}}'",
  "env /bin/sh -c -e 'echo '{{v}}",
  "sh <<END\necho {{v}}\nEND",
  "sh <<< {{v}}",
  "echo $(( (1) + {{v}} ))",
  "echo $'{{v}}'",
  "echo '{{v}}",
])("%j takes only a plain word", (command) => {
  expect(() => fill(command, "a b")).toThrow(/as code/);
  expect(fill(command, "a")).toBe(command.replace("{{v}}", "a"));
});

test.for([
  "npm run eval {{v}}",
  "sh run.sh -c {{v}}",
  "sh -c 'echo \"$0\"' {{v}}",
  "cat <<END\nit's\nEND\necho {{v}}",
  "echo '<<' $((1)) {{v}}",
])("%j takes any text", (command) => {
  expect(fill(command, "a b")).toBe(`set_1='a b'; ${command.replace("{{v}}", '"$set_1"')}`);
});
