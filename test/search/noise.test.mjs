import { expect, test } from "vitest";
import { NIGHTS } from "../../bench/noise/machines.mjs";
import { simulate } from "../../bench/noise/one-gain.mjs";
import * as decide from "../../src/search/judge/decide.ts";
import { historyOf } from "../../src/search/ledger/history.ts";
import * as lines from "../../src/search/ledger/lines.ts";
import { awaitingFinal } from "../../src/search/night/next.ts";
import { pickParent } from "../../src/search/night/parent.ts";

const CODE = { ...decide, ...lines, awaitingFinal, historyOf, pickParent };

test.for(Object.entries(NIGHTS))(
  "%s: of 10 seeded searches, none reports a comment and 9 find a 5% gain",
  async ([, machine]) => {
    const reported = async (gain) => {
      let count = 0;
      for (let seed = 1; seed <= 10; seed++) count += (await simulate(CODE, { seed, gain, machine })).reported;
      return count;
    };
    expect([await reported(0), (await reported(0.05)) >= 9]).toEqual([0, true]);
  },
);
