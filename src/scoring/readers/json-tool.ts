import type { Loose } from "../../formats/loose-json.js";
import type { ToolForm } from "../../plan/record.js";
import { addressed, type Benchmark } from "./benchmark.js";
import type { Reader } from "./reader.js";

interface JsonTool {
  id: ToolForm;
  owns(object: Loose): boolean;
  benchmarks(object: Loose): Benchmark[];
  repeats?: boolean;
}

/** The reader of a tool whose JSON objects each hold whole benchmarks. */
export const jsonTool = ({ id, owns, benchmarks, repeats }: JsonTool): Reader => ({
  id,
  owns,
  read: ({ owned }) => addressed([...owned].filter(owns).flatMap(benchmarks), { repeats }),
});
