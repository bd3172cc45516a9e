/** The value of each parameter, by its name. */
export type Values = ReadonlyMap<string, string>;

export const isName = (name: string): boolean => /^[a-z_][\w-]*$/i.test(name);

// `${{ x }}`, `{{ x }}` and `{{.x}}` are GitHub's, Jinja's and Go's, and never ours.
const SLOT = /(?<!\$)\{\{([a-z_][\w-]*)\}\}/gi;

/** The names that stand as `{{name}}` in a text. */
export const slotsIn = (text: string): string[] => [...text.matchAll(SLOT)].map(([, name = ""]) => name);

/** Fills the slots that have a value, and leaves the others as text. `spell` writes a value for its place. */
export const fillText = (
  text: string,
  values: Values,
  spell: (value: string, place: { name: string; after: string }) => string = (value) => value,
): string =>
  text.replace(SLOT, (slot, name: string, at: number) => {
    const value = values.get(name);
    if (value === undefined) return slot;
    return spell(value, { name, after: text.slice(at + slot.length) });
  });
