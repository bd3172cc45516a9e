/** Has each ES module hand its exports to the observer, once its own code has run. */
export async function load(url, context, next) {
  const loaded = await next(url, context);
  if (!url.startsWith("file:") || !loaded.format?.startsWith("module") || !loaded.source) return loaded;
  const own = JSON.stringify(url);
  const tail = `import * as __holdshort from ${own}; globalThis[Symbol.for("holdshort.loaded")]?.(__holdshort, ${own});`;
  return { ...loaded, source: `${Buffer.from(loaded.source)}\n;${tail}\n` };
}
