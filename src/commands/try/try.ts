import { asData } from "../../agents/as-data.js";
import { diagnose, error, warning } from "../../core/diagnostic.js";
import type { Options } from "../../core/options.js";
import { type Reply, type Result, respond } from "../../core/result.js";
import { paragraphs, some } from "../../core/wording.js";
import { showNumber } from "../../formats/number.js";
import { askSearch, deskFor } from "../../search/machine/try-desk.js";
import type { Outlook } from "../../search/ports.js";
import { cwdOf } from "../../store/files.js";
import { withPlan } from "../shared/with-plan.js";
import { keepFiles, tryCheckout } from "./in-checkout.js";

export interface TryOptions extends Options {
  /** What was changed. With it, the files become a real attempt on the signed plan. */
  keep?: string;
}

export interface TryData extends Outlook {
  /** With `keep`: its number in the ledger. */
  attempt?: number;
}

function replyTo({ frozen = [], ...data }: TryData & { frozen?: string[] }): Reply<TryData> {
  const { status, score, reason, detail, attempt } = data;
  const scored = score === undefined ? "" : `, ${showNumber(score)}`;
  const kept =
    attempt === undefined ? "Nothing was recorded." : `It is attempt ${attempt}. Your checkout is as it was.`;
  const leftOut = warning(`Left out, as not editable: ${some(frozen)}.`, "Nothing, unless the change needs them.");
  const failed = error(`${status}${scored}. ${reason}`, "Change the code, and try again.");
  return {
    data,
    diagnostics: [...(frozen.length > 0 ? [leftOut] : []), ...(status === "improved" ? [] : [failed])].map((finding) =>
      diagnose("try", finding),
    ),
    before:
      status === "improved" ? `${attempt === undefined ? "A likely gain" : "A gain"}${scored}. ${reason}` : undefined,
    after: paragraphs(detail && asData("what it failed with", detail), kept),
  };
}

/** Judges the files in the current folder as an attempt would be judged. It exits 0 for a gain. */
export function tryChange(options: TryOptions = {}): Promise<Result<TryData>> {
  const { keep } = options;
  const desk = deskFor(cwdOf(options));
  if (desk) return respond("try", options, async () => replyTo(await askSearch(desk, options)));
  return withPlan("try", options, async (file) =>
    replyTo(await (keep === undefined ? tryCheckout(file, options) : keepFiles(file, keep, options))),
  );
}
