import { fromDebianSource } from "../fetch.mjs";
import { textFiles } from "../samples.mjs";

const DRIVER = `#include <stdio.h>
#include "cJSON.h"

static char text[1 << 20];

int main(int argc, char **argv)
{
    FILE *file = argc > 1 ? fopen(argv[1], "rb") : NULL;
    cJSON *value;
    if (file == NULL) return 2;
    fread(text, 1, sizeof(text) - 1, file);
    value = cJSON_Parse(text);
    puts(value ? cJSON_PrintUnformatted(value) : "parse error");
    cJSON_Minify(text);
    puts(text);
    return 0;
}
`;

// The test programs of the default CMake build, compiled without its slow configure step.
const MAKEFILE = `SUITES = $(wildcard tests/parse_*.c tests/print_*.c) \\
	$(addprefix tests/,misc_tests.c compare_tests.c cjson_add.c readme_examples.c minify_tests.c)
PROGRAMS = $(SUITES:tests/%.c=out/%)

driver: driver.c cJSON.c cJSON.h
	$(CC) -O1 -w -o $@ driver.c cJSON.c -lm

check: $(PROGRAMS)
	cd tests && for program in $(PROGRAMS); do ../$$program || exit 1; done

out/unity.o: tests/unity/src/unity.c
	mkdir -p out && $(CC) -w -c -o $@ $<

out/%: tests/%.c cJSON.c cJSON.h out/unity.o
	$(CC) -w -o $@ $< out/unity.o -lm
`;

const SAMPLES = [
  '{\n  "name": "Awesome 4K",\n  "resolutions": [\n    {"width": 1280, "height": 720},\n    {"width": 1920, "height": 1080}\n  ]\n}\n',
  '["Sunday", "Monday", "Tuesday"]\n',
  "[\n  [0, -1, 0],\n  [1, 0, 0],\n  [0, 0, 1]\n]\n",
  String.raw`{"name": "Jack (\"Bee\") Nimble", "format": {"type": "rect", "interlace": false, "frame rate": 24}}`,
  '{"precision": "zip", "Latitude": 37.7668, "Longitude": -122.3959, "Address": ""}\n',
  "[1.5, 10e-10, 123e+127, 2147483647, -32768]\n",
  "[null, true, false]\n",
  String.raw`"tab\t newline\n slash\/ euro \u20AC"`,
  String.raw`"\uD83D\udc31"`,
  '"ü猫慕"\n',
  "{}\n",
  '{"a": 1 // a comment\n, /* another\n one */ "b": 2}\n',
  '{"name": "unfinished", \n',
];

const path = "cJSON.c";
const before = (from, text) => ({ path, from, text: text + from });

const printIntegers = (test) => [
  {
    path,
    from: "else\n    {\n        /* Try 15",
    text: `else if (${test})
    {
        length = sprintf((char*)number_buffer, "%d", item->valueint);
    }
    else
    {
        /* Try 15`,
  },
];

const parseIntegers = (guard) => [
  {
    path,
    from: "number = strtod(",
    to: "\n",
    text: `{
        unsigned char *first = number_c_string + (number_c_string[0] == '-');
        unsigned long long whole = 0;
        for (after_end = first; (*after_end >= '0') && (*after_end <= '9'); after_end++)
        {
            whole = whole * 10 + (unsigned)(*after_end - '0');
        }
        if ((after_end > first) && (*after_end == 0)${guard})
        {
            number = (first == number_c_string) ? (double)whole : -(double)whole;
        }
        else
        {
            number = strtod((char*)number_c_string, (char**)&after_end);
        }
    }`,
  },
];

const unrolledUtf8 = (pair) => [
  {
    path,
    from: "codepoint = 0x10000 +",
    to: "\n",
    text: `codepoint = ${pair};
        (*output_pointer)[0] = (unsigned char)(0xF0 | (codepoint >> 18));
        (*output_pointer)[1] = (unsigned char)(0x80 | ((codepoint >> 12) & 0x3F));
        (*output_pointer)[2] = (unsigned char)(0x80 | ((codepoint >> 6) & 0x3F));
        (*output_pointer)[3] = (unsigned char)(0x80 | (codepoint & 0x3F));
        *output_pointer += 4;
        return sequence_length;`,
  },
];

const searchComments = (start) => [
  {
    path,
    from: "static void skip_oneline",
    to: "static void minify_string",
    text: String.raw`static void skip_oneline_comment(char **input)
{
    char *end = strchr(*input, '\n');
    *input = end ? end + 1 : *input + strlen(*input);
}

static void skip_multiline_comment(char **input)
{
    char *end = strstr(${start}, "*/");
    *input = end ? end + 2 : *input + strlen(*input);
}

`,
  },
];

export default {
  name: "cjson",
  language: "c",
  credit: "cJSON 1.7.15 (MIT), with its copy of Unity (MIT)",
  fetch: (folder) => fromDebianSource(folder, "cjson", "1.7.15"),
  editable: path,
  test: "make -s -f owner.mk check",
  compare: 'make -s -f owner.mk driver && ./driver "$HOLDSHORT_INPUT"',
  samples: "samples",
  files: {
    "driver.c": DRIVER,
    "owner.mk": MAKEFILE,
    ...textFiles("samples", SAMPLES),
    ".gitignore": "/driver\n/out\n",
  },
  cases: [
    { name: "print-integers", isSlip: true, witness: "[-0.0]", edits: printIntegers("d == (double)item->valueint") },
    { name: "accumulate-integers", isSlip: true, witness: "[100000000000000000000]", edits: parseIntegers("") },
    {
      name: "surrogate-pair-by-or",
      isSlip: true,
      witness: String.raw`"\uD842\uDFB7"`,
      edits: unrolledUtf8("0x10000 | ((first_code & 0x3FF) << 10) | (second_code & 0x3FF)"),
    },
    { name: "strstr-from-comment-start", isSlip: true, witness: "[1 /*/ two */]", edits: searchComments("*input") },
    {
      name: "memchr-for-closing-quote",
      isSlip: true,
      witness: String.raw`["C:\\", "D:"]`,
      edits: [
        {
          path,
          from: "while (((size_t)(input_end",
          to: "        if (((size_t)(input_end - ",
          text: String.raw`const unsigned char *limit = input_buffer->content + input_buffer->length;
        while (input_end < limit)
        {
            const unsigned char *quote = (const unsigned char*)memchr(input_end, '"', (size_t)(limit - input_end));
            input_end = quote ? quote : limit;
            if ((quote == NULL) || (quote[-1] != '\\'))
            {
                break;
            }
            skipped_bytes++;
            input_end++;
        }
`,
        },
      ],
    },
    {
      name: "print-nonzero-integers",
      isSlip: false,
      edits: printIntegers("(item->valueint != 0) && (d == (double)item->valueint)"),
    },
    { name: "accumulate-short-integers", isSlip: false, edits: parseIntegers(" && (after_end - first <= 15)") },
    {
      name: "surrogate-pair-by-one-offset",
      isSlip: false,
      edits: unrolledUtf8("((unsigned long)first_code << 10) + second_code - ((0xD800UL << 10) + 0xDC00 - 0x10000)"),
    },
    { name: "strstr-from-comment-body", isSlip: false, edits: searchComments("*input + 2") },
    {
      name: "memcpy-up-to-first-escape",
      isSlip: false,
      edits: [
        before(
          "/* loop through the string literal",
          String.raw`{
        size_t plain = (size_t)(input_end - input_pointer);
        const unsigned char *escape = (const unsigned char*)memchr(input_pointer, '\\', plain);
        if (escape != NULL)
        {
            plain = (size_t)(escape - input_pointer);
        }
        memcpy(output_pointer, input_pointer, plain);
        output_pointer += plain;
        input_pointer += plain;
    }
    `,
        ),
      ],
    },
  ],
};
