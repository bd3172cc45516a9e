import { shellWord } from "../../core/format-command.js";
import { firstFolder, type Surveyor } from "./surveyor.js";

export const cargoSurveyor: Surveyor = (checkout) => {
  const { paths, read } = checkout;
  if (!paths.includes("Cargo.toml")) return undefined;
  const benchmarks = paths.flatMap((file) => {
    const [, crate = "", name] = /^(.*\/)?benches\/([^/]+?)(?:\/main)?\.rs$/.exec(file) ?? [];
    const manifest = crate && ` --manifest-path ${shellWord(`${crate}Cargo.toml`)}`;
    const scorer = name && `cargo bench${manifest} --bench ${shellWord(name)}`;
    return scorer ? { scorer, build: `${scorer} --no-run`, file, editable: [`${crate}src/`] } : [];
  });
  return {
    benchmarks,
    editable: firstFolder(checkout, "src/"),
    test: "cargo test",
    build: "cargo build --release",
    // Then each attempt compiles only its own crate.
    prepare: /^source = /m.test(read("Cargo.lock"))
      ? "cargo build --locked --release --all-targets && cargo test --no-run"
      : undefined,
  };
};
