import { shellWord } from "../../core/format-command.js";
import { firstFolder, type Surveyor } from "./surveyor.js";

export const cargoSurveyor: Surveyor = (checkout) => {
  const { paths, read } = checkout;
  if (!paths.includes("Cargo.toml")) return undefined;
  const benchmarks = paths.flatMap((file) => {
    const [, crate = "", name] = /^(.*\/)?benches\/([^/]+?)(?:\/main)?\.rs$/.exec(file) ?? [];
    const manifest = crate && ` --manifest-path ${shellWord(`${crate}Cargo.toml`)}`;
    return name
      ? { scorer: `cargo bench${manifest} --bench ${shellWord(name)}`, file, editable: [`${crate}src/`] }
      : [];
  });
  return {
    benchmarks,
    editable: firstFolder(checkout, "src/"),
    test: "cargo test",
    prepare: /^source = /m.test(read("Cargo.lock")) ? "cargo fetch --locked" : undefined,
  };
};
