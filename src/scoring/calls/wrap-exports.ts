// Source is changed by its words, since it may be in any dialect. An export that is missed is merely left as it is.

const DECLARED = "(?:async )?(?:function\\*? ?\\*?|(?:abstract )?class |const |let |var )";
const NAME = "([\\w$]+)";
const DEFAULT = "holdshortDefault";

const isDeclared = (source: string, name: string) =>
  name !== "enum" &&
  new RegExp(`^(export )?(default )?${DECLARED}${name.replaceAll("$", "\\$")}(?![\\w$])`, "m").test(source);

/** Each export of an ES module that is declared in the file, by its own name there and the name that it is exported under. */
function exportsOf(source: string): [local: string, exported: string][] {
  const declared = [...source.matchAll(new RegExp(`^export (default )?${DECLARED}${NAME}`, "gm"))];
  const listed = [...source.matchAll(/^export \{([^}]*)\}(?!\s*from)/gm)].flatMap(([, names = ""]) => names.split(","));
  const all = [
    ...declared.map(([, isDefault, name = ""]) => [name, isDefault ? "default" : name]),
    ...listed.map((item) => item.trim().split(/\s+as\s+/)),
  ];
  return all.flatMap(([local = "", exported = local]) =>
    /^[\w$]+$/.test(local) && isDeclared(source, local) ? [[local, exported]] : [],
  );
}

/** A default export with no name gets one, so that it can be replaced. */
function withNamedDefault(source: string): string {
  const nameless =
    /^export default (?!(?:async )?(?:function\*? ?\*?|(?:abstract )?class )(?!extends\b)[\w$]|interface\b)/m;
  return nameless.test(source)
    ? `${source.replace(nameless, `let ${DEFAULT} = `)}\n;\nexport { ${DEFAULT} as default };`
    : source;
}

const COMMONJS = `for (const name of Object.keys(module.exports)) Reflect.set(module.exports, name, holdshortWrap(module.exports[name], name));
  if (typeof module.exports === "function") module.exports = holdshortWrap(module.exports, "default");`;

/**
 * JavaScript or TypeScript in which `wrap(value, name)` takes the place of each export. `wrap` is an expression.
 * In CommonJS, the file's own calls of an export are wrapped only if it is named as `local`.
 */
export function wrapExports(original: string, wrap: string, local = ""): string {
  const source = withNamedDefault(original);
  const bound = exportsOf(source);
  const isCommonJs = bound.length === 0 && /\b(module\.exports|exports\.[\w$]+ =)/.test(source);
  if (bound.length === 0 && !isCommonJs) return original;
  if (local && isDeclared(source, local) && !bound.some(([name]) => name === local)) bound.push([local, local]);
  const assignable = source.replace(/^(export )?const (?=([\w$]+))/gm, (all, lead = "", name) =>
    bound.some(([own]) => own === name) ? `${lead}let ` : all,
  );
  const lines = new Set(bound.map(([name, exported]) => `${name} = holdshortWrap(${name}, "${exported}");`));
  return `${assignable}\n;{\n  const holdshortWrap = ${wrap};\n  ${[...lines, isCommonJs ? COMMONJS : ""].join("\n  ")}\n}\n`;
}

/** Python with these lines after its definitions, and ahead of what it does as a script. */
export function afterDefinitions(source: string, lines: string): string {
  const at = source.search(/^if __name__ *==/m);
  return at < 0 ? `${source}\n\n${lines}\n` : `${source.slice(0, at)}${lines}\n${source.slice(at)}`;
}
