import assert from "node:assert/strict";
import { slug } from "./src/slug.mjs";

assert.equal(slug("Fish & Chips"), "fish-chips");
assert.equal(slug("  Top 10, again!  "), "top-10-again");
assert.equal(slug(""), "");
