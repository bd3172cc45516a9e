import { fromDebianSource } from "../fetch.mjs";
import { textFiles } from "../samples.mjs";

const DRIVER = String.raw`#include <stdio.h>
#include "jsmn.h"

static char text[1 << 20];
static jsmntok_t tokens[1024];

int main(int argc, char **argv) {
  FILE *file = argc > 1 ? fopen(argv[1], "rb") : NULL;
  jsmn_parser parser;
  size_t length;
  int count, i;
  if (file == NULL) return 2;
  length = fread(text, 1, sizeof(text), file);
  jsmn_init(&parser);
  count = jsmn_parse(&parser, text, length, tokens, 1024);
  printf("%d\n", count);
  for (i = 0; i < count; i++) {
    printf("%d %d %d %d\n", tokens[i].type, tokens[i].start, tokens[i].end, tokens[i].size);
  }
  return 0;
}
`;

const SAMPLES = [
  "{}",
  "[{},{}]",
  '{"a": 0, "b": "c"}',
  '{"a":{},"b":{}}',
  '{\n "Day": 26,\n "Month": 9,\n "Year": 12\n }',
  '{"user": "johndoe", "admin": false, "uid": 1000,\n  "groups": ["users", "wheel", "audio", "video"]}',
  '{"floatVar" : 12.345, "nullVar" : null}',
  '[ 1, true, [123, "hello"]]',
  String.raw`{"strVar" : "escapes: \/\r\n\t\b\f\"\\"}`,
  String.raw`{"a":["\u0280"]}`,
  String.raw`{"a":"str\uFFGFstr"}`,
  'key1: "value"\nkey2 : 123',
  '{"a": 1]',
  '{"key 1": 1234',
];

const path = "jsmn.h";
const before = (from, text) => ({ path, from, text: text + from });
const parserField = (field) => before("} jsmn_parser;", `  ${field}\n`);
const resetDepth = before("  parser->toknext = 0;", "  parser->depth = 0;\n");

const hexTest = (digit) => [
  {
    path,
    from: "if (!((js[parser->pos] >= 48",
    to: "\n            parser->pos = start",
    text: `unsigned int byte = (unsigned char)js[parser->pos], lower = byte | 0x20;
          if (${digit} - '0' > 9 && lower - 'a' > 5) {`,
  },
];

const commaScan = (start) => [
  {
    path,
    from: "for (i = parser->toknext - 1; i >= 0; i--) {\n          if (tokens[i].type",
    text: `${start} i >= 0; i--) {\n          if (tokens[i].type`,
  },
];

const skipLiterals = (then) => [
  before("#include <stddef.h>", "#include <string.h>\n"),
  before(
    "  for (; parser->pos < len",
    `  if (len - parser->pos > 5) {
    const char *word = js + parser->pos;
    int known = !strncmp(word, "true", 4) || !strncmp(word, "null", 4) ? 4 : !strncmp(word, "false", 5) ? 5 : 0;
    if (known) {
      parser->pos += known;${then}
    }
  }

`,
  ),
];

export default {
  name: "jsmn",
  language: "c",
  credit: "jsmn 1.1.0 (MIT)",
  fetch: (folder) => fromDebianSource(folder, "jsmn", "1.1.0"),
  editable: path,
  test: "make -s test",
  compare: 'make -s -f owner.mk driver && ./driver "$HOLDSHORT_INPUT"',
  samples: "samples",
  files: {
    "driver.c": DRIVER,
    "owner.mk": "driver: driver.c jsmn.h\n\t$(CC) -O1 -w -o $@ driver.c\n",
    ...textFiles("samples", SAMPLES),
    ".gitignore": "/driver\n/test/test_*\n",
  },
  cases: [
    {
      name: "skip-simple-escapes",
      isSlip: true,
      witness: String.raw`{"path": "C:\Users"}`,
      edits: [
        before(
          "      switch (js[parser->pos]) {\n      /* Allowed",
          "      if (js[parser->pos] != 'u') {\n        continue;\n      }\n",
        ),
      ],
    },
    { name: "fold-case-of-all-hex", isSlip: true, witness: '"\\u004\x11"', edits: hexTest("lower") },
    {
      name: "stack-of-open-tokens",
      isSlip: true,
      witness: "[".repeat(65) + "]".repeat(65),
      edits: [
        parserField("int depth, open[64];"),
        resetDepth,
        before(
          "      token->type = (c ==",
          `      if (parser->depth == sizeof(parser->open) / sizeof(parser->open[0])) {
        return JSMN_ERROR_NOMEM;
      }
      parser->open[parser->depth++] = parser->toknext - 1;
`,
        ),
        {
          path,
          from: "#ifdef JSMN_PARENT_LINKS\n      if (parser->toknext < 1",
          to: "      break;\n    case '\\\"'",
          text: `      if (parser->depth == 0 || tokens[parser->open[parser->depth - 1]].type != type) {
        return JSMN_ERROR_INVAL;
      }
      tokens[parser->open[--parser->depth]].end = parser->pos + 1;
      parser->toksuper = parser->depth ? parser->open[parser->depth - 1] : -1;
`,
        },
      ],
    },
    {
      name: "object-just-before-first-key",
      isSlip: true,
      witness: '{"a": {}, "b": 1, "c": 2}',
      edits: commaScan(`if (parser->toksuper > 0 && tokens[parser->toksuper - 1].type == JSMN_OBJECT) {
          parser->toksuper--;
          break;
        }
        for (i = parser->toksuper;`),
    },
    {
      name: "end-token-after-literal",
      isSlip: true,
      witness: "nullable: 1",
      edits: skipLiterals("\n      goto found;"),
    },
    {
      name: "tight-loop-over-plain-text",
      isSlip: false,
      edits: [
        {
          path,
          from: "char c = js[parser->pos];",
          text: String.raw`unsigned int at = parser->pos;
    char c = js[at];
    while (c != '"' && c != '\\' && at + 1 < len && js[at + 1] != 0) {
      c = js[++at];
    }
    parser->pos = at;`,
        },
      ],
    },
    { name: "fold-case-of-hex-letters", isSlip: false, edits: hexTest("byte") },
    {
      name: "count-open-tokens",
      isSlip: false,
      edits: [
        parserField("int depth;"),
        resetDepth,
        before("      token->type = (c ==", "      parser->depth++;\n"),
        before("          parser->toksuper = token->parent;", "          parser->depth--;\n"),
        before("          parser->toksuper = -1;", "          parser->depth--;\n"),
        {
          path,
          from: "  if (tokens != NULL) {\n    for",
          to: "  return count;",
          text: "  if (tokens != NULL && parser->depth > 0) {\n    return JSMN_ERROR_PART;\n  }\n\n",
        },
      ],
    },
    { name: "scan-back-from-key", isSlip: false, edits: commaScan("for (i = parser->toksuper - 1;") },
    { name: "scan-on-after-literal", isSlip: false, edits: skipLiterals("") },
  ],
};
