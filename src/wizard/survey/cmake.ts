import { firstFolder, type Surveyor } from "./surveyor.js";

export const cmakeSurveyor: Surveyor = (checkout) => {
  const file = "CMakeLists.txt";
  if (!checkout.paths.includes(file)) return undefined;
  const text = checkout.read(file);
  const programs = [...text.matchAll(/^\s*add_executable\s*\(\s*([\w-]*(?:bench|perf)[\w-]*)/gim)];
  return {
    benchmarks: programs.map(([, name]) => ({ scorer: `build/${name}`, file })),
    editable: firstFolder(checkout, "src/", "lib/", "include/"),
    build: "cmake -B build -DCMAKE_BUILD_TYPE=Release && cmake --build build -j 4",
    test: /enable_testing|include\s*\(\s*CTest/i.test(text) ? "ctest --test-dir build --output-on-failure" : undefined,
  };
};
