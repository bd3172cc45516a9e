import { createInterface } from "node:readline";
import { slug } from "./src/slug.mjs";

for await (const line of createInterface({ input: process.stdin })) console.log(JSON.stringify(slug(JSON.parse(line))));
