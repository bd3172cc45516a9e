/** How deep lists, quotes, YAML, TOML and JSON may nest. Parsers slow down, or overflow the stack, far beyond it. */
export const NESTING_LIMIT = 32;
