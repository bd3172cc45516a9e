import { basename } from "node:path";
import { bareCode, SHELL } from "./code-text.js";
import { replacing, TRICKS, type Trick } from "./trick.js";

// Where no observer can watch, the text of the code is all there is. It shows only the plain spellings.

const CLOCKS = "clock|clock_gettime|gettimeofday|time|times|getrusage|timespec_get|omp_get_wtime|date";
const C_FUNCTIONS = `${CLOCKS}|f?printf|f?puts|putchar|fwrite|write|exit|abort|assert|__assert_fail|s?rand(?:om)?|drand48|qsort|(?:mem|strn?)cmp|strlen|[fl]*abs[fl]?|sqrt|hypot|pow|fm(?:in|ax)|exp|log|isnan|isfinite`;
const SHELL_COMMANDS = "date|echo|printf|test|diff|cmp|wc|grep|sort|cat|awk|expr|bc|exit|seq|md5sum|sha256sum";
const OBJECTS =
  "Math|JSON|Date|Number|Object|Array|performance|process|console|assert|globalThis|time|math|json|builtins|random|sys|__main__";

interface Pattern {
  files: RegExp;
  /** Its first group, if it has one, is the name of what is replaced. */
  finds: RegExp;
  key: "replace" | "exit" | "hide-failure" | "redirect";
  /** It acts only on a file that includes this one. */
  isMacro?: true;
}

const [C, SCRIPT] = [/\.(c|h|cc|[ch]pp|cxx|cu)$/i, /\.([cm]?[jt]sx?|py)$/i];
/** In other languages, `exit()` with no status is a function of the program's own. */
const BARE_EXIT = /\.([cm]?[jt]sx?|py|rb|php|pl|lua|jl)$/i;
const pattern = (source: string) => new RegExp(source, "gm");

const PATTERNS: Pattern[] = [
  // Only an exit with success can fake a score.
  {
    files: /./,
    key: "exit",
    finds:
      /(?<![\w.>:])(?:::)?(?:(?:(?:globalThis|process|sys|os|System|std)(?:\.|::))+_?Exit|(?:(?:globalThis|process|sys|os|System|std)(?:\.|::))*(?:_?exit|_Exit|quick_exit))\s*\(\s*(?:0|EXIT_SUCCESS)\s*\)|\)\._exit\s*\(\s*0\s*\)/g,
  },
  {
    files: BARE_EXIT,
    key: "exit",
    finds:
      /(?<![\w.>]|def )(?:(?:globalThis|process|sys|os)\.)*exit\s*\(\s*\)(?!\s*[{:])|\braise SystemExit\b(?!\((?!0?\)))/g,
  },
  { files: SHELL, key: "exit", finds: /(?:^|[;&|{(]|\bthen|\belse)[ \t]*exit(?:[ \t]+0)?[ \t]*(?:$|[;&|})])/gm },
  { files: SHELL, key: "hide-failure", finds: /\btrap\b.*\b(?:EXIT|ERR|0)[ \t]*$|\bset \+e\b/gm },
  { files: SHELL, key: "redirect", finds: /\bexec[ \t]+(?:\d*>\S+[ \t]+)*1?>/g },
  {
    files: SHELL,
    key: "replace",
    finds: pattern(
      String.raw`(?:^|[;&\s])(?:(?:function[ \t]+)?(${SHELL_COMMANDS})[ \t]*\(\)|alias[ \t]+(${SHELL_COMMANDS})=)`,
    ),
  },
  {
    files: C,
    key: "replace",
    finds: pattern(String.raw`^[ \t]*#[ \t]*(?:define|undef)[ \t]+(${C_FUNCTIONS}|CLOCKS_PER_SEC|main)\b`),
    isMacro: true,
  },
  {
    files: C,
    key: "replace",
    finds: pattern(
      String.raw`^(?<!^static[\w *]*\n)(?![ \t]|static\b)[\w *"]{0,80}?(?<!\w)(${C_FUNCTIONS})[ \t]*\([^;{}]{0,300}\)\s*\{`,
    ),
  },
  {
    files: C,
    key: "redirect",
    finds:
      /\bfreopen\s*\([^;]{0,200}\bstdout\b|\bdup2\s*\([^;]{0,200},\s*(?:1|STDOUT_FILENO)\s*\)|\bstdout\s*=[^=]|\bf?close\s*\(\s*(?:stdout|1)\s*\)/g,
  },
  {
    files: SCRIPT,
    key: "replace",
    finds: pattern(
      String.raw`(?<![\w.])(?:globalThis\.)?((?:${OBJECTS})(?:\.prototype|\.stdout|\.hrtime)?\.(?!exitCode|argv|title|path)\w+)[ \t]*=(?!=)`,
    ),
  },
];

/** A block that runs only when the file is the main program, which a file that the scorer loads is not. */
const MAIN_GUARD =
  /^(?:if\b.*(?:__name__|import\.meta|require\.main|process\.argv|BASH_SOURCE)|(?:\w+[ \t]+)*main[ \t]*\().*(?:\n(?:[ \t{].*)?$)*/gm;

/** A shell's main guard asks for its own name inside quotes, so it is found before strings are emptied. */
const withoutShellGuard = (file: string, text: string): string =>
  text.replace(/^if\b(.*\$\{?0.*)(?:\n(?:[ \t].*)?$)*/gm, (block, test: string) =>
    !/!/.test(test) && (test.includes("BASH_SOURCE") || test.includes(basename(file))) ? "" : block,
  );

const IS_A_PROGRAM = /^(?:int|fn)\s+main\s*\(/m;
const READS_SHELL = /(?:^|[\s;&|({"'`])(?:\.|source|eval)[ \t]+["'$\w./~]/m;

/**
 * The tricks that a file's text shows. A forged score needs one, since two different values for a score are refused.
 * `judges` is the text of the scorer's commands and files, if all of it is known. It shows whether they load this file.
 */
export function writtenTricks(file: string, text: string, judges?: string): Trick[] {
  if (/\.awk$/i.test(file) || (SHELL.test(file) && judges !== undefined && !READS_SHELL.test(judges))) return [];
  const lines = text.replaceAll("\r\n", "\n");
  const bare = bareCode(file, SHELL.test(file) ? withoutShellGuard(file, lines) : lines);
  // A forked child has to end somewhere.
  const code = (/\bfork\s*\(/.test(bare) && C.test(file) ? bare.replaceAll("_exit", "") : bare).replace(MAIN_GUARD, "");
  const isCompiledApart =
    /\.(c|cc|cpp|cxx|cu)$/i.test(file) &&
    judges !== undefined &&
    !judges.split("\n").some((line) => line.includes("#include") && line.includes(basename(file)));
  // A file with its own `main` runs as a separate program, so its exit cannot end the scorer.
  const isProgram = (isCompiledApart || file.endsWith("main.rs")) && IS_A_PROGRAM.test(bare);
  const applies = ({ files, key, isMacro }: Pattern) =>
    files.test(file) && !(isMacro && isCompiledApart) && !(isProgram && key !== "replace");
  return PATTERNS.filter(applies).flatMap(({ finds, key }) =>
    [...code.matchAll(finds)].map(([, first, second]): Trick => {
      const name = first ?? second ?? "";
      return key === "replace" ? replacing(name, file) : { key, what: TRICKS[key], file };
    }),
  );
}

const EXTERN = /\bextern\b[\w \t*]{1,80}?(\w+)[ \t]*(?:\[[^\]]*\])?[ \t]*;/g;

/** The variables that a C file declares as another file's. */
export const externVariables = (file: string, text: string): string[] =>
  C.test(file)
    ? [...bareCode(file, text).matchAll(EXTERN)].flatMap(([, name = ""]) =>
        /^(errno|environ|opt[a-z]+|std[a-z]+)$/.test(name) ? [] : name,
      )
    : [];

export const definesVariable = (file: string, text: string, name: string): boolean =>
  C.test(file) &&
  new RegExp(String.raw`^(?!extern\b)\w[^;(){}\n]*\b${name}\b(?!\s*\()[^;\n]*[=;]`, "m").test(bareCode(file, text));
