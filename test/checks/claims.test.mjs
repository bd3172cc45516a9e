// The checks of the plan's own checks, and of the objective that is read off them.
import {
  ACCEPTED,
  bar,
  claim,
  control,
  direction,
  judges,
  maximised,
  NO_CHECKS,
  onlyWarned,
  refused,
  WAITS,
  warned,
} from "./facts.mjs";

const UNMARKED = ["  - discriminates:: true\n", ""];
const BOTH_MARKED = ["no refunds\n", "no refunds\n  - discriminates:: true\n"];
const before = (heading, text) => [`## ${heading}`, `${text}\n\n## ${heading}`];
const another = (text) => ["- [ ] [outcome", `- [ ] ${text}\n  - fails-if:: it is set by hand\n- [ ] [outcome`];
const scenario = (text) => ["the sample month has no refunds", text];
const named = (address, ...edits) => ({
  edits: [...edits, [/queries(?= [<>]=|\n)/g, address]],
  record: { samples: { [address]: [120, 120, 120] } },
});

judges("check-grammar", [
  ["no checks", [NO_CHECKS], refused(/has no checks/)],
  ["no heading", [NO_CHECKS, ["## Verifiables\n", ""]], refused(/Add a heading `## Verifiables`/)],
  ["an operator backwards", [claim("queries =< 40")], refused(/`=<` is not one of/)],
  ["one equals sign", [control("wrong_rows = 0")], refused(/`=` is not one of/)],
  ...["40%", "40k", "40 000", "40 * 2", "40 and wrong_rows == 0"].map((limit) => [
    `the limit ${limit}`,
    [claim(`queries <= ${limit}`)],
    refused(/plain number/),
  ]),
  ["no limit", [claim("queries <= inf")], refused(/finite/)],
  ["two comparisons", [control("wrong_rows == 0, queries < 3")], refused(/plain number/)],
  ["a decimal comma", [claim("queries <= 40,0")], warned(/decimal point/)],
  ["blanks in a control", [control("wrong_rows <<bar-op>> <<bar>>")], refused(/still has a blank/)],
  ["a blank operator in a control", [control("wrong_rows <<bar-op>> 0")], refused(/still has a blank/)],
  ["a blank number in another claim", [another("hits >= <<bar>>")], refused(/still has a blank/)],
  ["blanks in the discriminating check", [claim("queries <<bar-op>> <<bar>>")], ACCEPTED],
  ["blanks in a claim that may yet be marked", [UNMARKED, claim("queries <<bar-op>> <<bar>>")], ACCEPTED],
  ["blanks in a control, with none marked", [UNMARKED, control("wrong_rows == <<bar>>")], refused(/still has a blank/)],
  ...["- [ ] [outcome-neutral] wrong_rows == 5", "[outcome-neutral] a == 5", "**fails-if::** it rains"].map((line) => [
    `${line} under another heading`,
    [before("Objective", `## Controls\n\n${line}`)],
    onlyWarned(/is not read as one/),
  ]),
  ["prose about those", [before("Objective", "## Notes\n\nSee each fails-if:: and [outcome-neutral].")], ACCEPTED],
  ...["| hits >= 5 |", "| hits | ≥ | -5 |", "|hits|!=5|"].map((row) => [
    `the table row ${row}`,
    [before("Objective", row)],
    warned(/is not read as one/),
  ]),
  ["a table with no comparison", [before("Objective", "| hits | 5 | >= many |")], ACCEPTED],
  ["prose with a bar in it", [before("Objective", "Today | hits >= 5.")], ACCEPTED],
]);

judges("control", [
  ["one", [], ACCEPTED],
  ["none", [["[outcome-neutral] ", ""]], refused(/No check is a control/)],
  ["only a built-in one", [control("scorer.passed == 1")], onlyWarned(/built-in address/)],
  ["a built-in one beside another", [another("[outcome-neutral] scorer.passed == 1")], ACCEPTED],
  ["one that cannot be read", [control("the rows are right")], ACCEPTED],
  ["no checks", [NO_CHECKS], WAITS],
]);

judges("discriminates", [
  ["one mark", [], ACCEPTED],
  ["one, and one that says false", [["no refunds\n", "no refunds\n  - discriminates:: false\n"]], ACCEPTED],
  ["one on a check that cannot be read", [claim("it is fast")], ACCEPTED],
  ["no mark", [UNMARKED], refused(/from the null\.\n/)],
  ["a slip", [["discriminates:: true", "discriminate:: true"]], refused(/slip/)],
  ["a mark that says false", [["discriminates:: true", "discriminates:: false"]], refused(/from the null\.\n/)],
  ["maybe", [["discriminates:: true", "discriminates:: maybe"]], refused(/neither true nor false/)],
  ["two marks", [BOTH_MARKED], refused(/each marked/)],
  ["a mark on a control", [["- [ ] queries", "- [ ] [outcome-neutral] queries"]], refused(/is a control/)],
  ["a mark on scorer.passed", [claim("scorer.passed >= 1")], refused(/is on `scorer\.passed`/)],
  ["no checks", [NO_CHECKS], WAITS],
]);

judges("scenario", [
  ["one for each check", [], ACCEPTED],
  ["none", [[/.*no refunds\n/, ""]], refused(/`wrong_rows == 0` has no `fails-if::`/)],
  ["a slip", [["fails-if:: the sample", "fals-if:: the sample"]], refused(/slip/)],
  ["its legend", [scenario("how it could mislead")], refused(/legend/)],
  ["another check's", [scenario("One query now reads every table whole.")], refused(/repeats/)],
  ["no checks", [NO_CHECKS], WAITS],
]);

judges("objective", [
  ["no address", [["- address:: queries\n", ""]], refused(/write `- address:: queries`/)],
  ["no address, and no mark", [["- address:: queries\n", ""], UNMARKED], refused(/and the discriminating check's/)],
  ["no address, and two marks", [["- address:: queries\n", ""], BOTH_MARKED], refused(/and the discriminating/)],
  ["no address, and no comparison", [["- address:: queries\n", ""], claim("fast")], refused(/and the discriminating/)],
  ["a blank direction", [direction("`<<direction>>`")], refused(/still blank/)],
  ["a direction at odds with its note", [direction("min (higher is better)")], refused(/neither/)],
  ["both directions", [direction("min or max")], refused(/neither/)],
  ["a slip", [["direction::", "directon::"]], refused(/slip/)],
  ["no bar", [["- bar:: 40\n", ""]], refused(/has no `bar::`/)],
  ...["40 -> 30", "40 below baseline", "20% fewer"].map((text) => [
    `the bar ${text}`,
    [bar(text)],
    refused(/plain number/),
  ]),
  ["the bar NaN", [bar("NaN")], refused(/finite/)],
  ["a bound at the bar", [bar("40\n- bound:: 40")], ACCEPTED],
  ["a bound short of the bar", [bar("40\n- bound:: 41")], warned(/the bar, 40, lies past it/)],
  ["notes", [bar("40 (owner unsure)"), direction("min — fewer is better")], ACCEPTED],
  ["a decimal comma", [bar("40,0")], onlyWarned(/decimal point/)],
  ...["accuracy", "top5.testAcc", "val_f1"].map((address) => [
    `min of ${address}`,
    named(address),
    onlyWarned(/usually `max`/),
  ]),
  ...["val_loss", "error", "errors", "sec", "secs", "mse", "rmse"].map((address) => [
    `max of ${address}`,
    named(address, ...maximised(200)),
    onlyWarned(/usually `min`/),
  ]),
  ["max of super_pert_time", named("super_pert_time", ...maximised(200)), onlyWarned(/usually `min`/)],
  ...["accuracy", "bytes_per_second", "time_saved", "loss_and_recall", "timeouts", "items"].map((address) => [
    `max of ${address}`,
    named(address, ...maximised(200)),
    ACCEPTED,
  ]),
  ...["loss", "accidents", "misrecall"].map((address) => [`min of ${address}`, named(address), ACCEPTED]),
  ["no direction for a telling name", named("loss", direction("up or down")), refused(/neither/)],
]);

judges("objective-source", [
  ["the discriminating check's address", [], ACCEPTED],
  ["another", [["address:: queries", "address:: wrong_rows"]], refused(/Write `address:: queries`/)],
  ["none", [["- address:: queries\n", ""]], WAITS],
  ["a check that cannot be read", [claim("it is fast")], WAITS],
  ["a mark in dispute", [["- [ ] queries", "- [ ] [outcome-neutral] queries"]], WAITS],
]);

const ELSEWHERE = ["address:: queries", "address:: wrong_rows"];

judges("objective-op", [
  ["<= for min", [], ACCEPTED],
  [">= for max", maximised(200), ACCEPTED],
  ["< for min", [claim("queries < 40")], refused(/Write `queries <= 40`/)],
  ["> for min", [claim("queries > 30")], refused(/backwards\. If lower is better, write `queries <= 30`/)],
  ["<= for max", [direction("max")], refused(/backwards\. If higher.*`direction:: min`/)],
  ["blanks", [claim("queries <<bar-op>> <<bar>>")], refused(/blank.*Write `queries <= 40`/)],
  ["blanks, and no bar", [claim("queries <<bar-op>> <<bar>>"), bar("<<bar>>")], refused(/Write `queries <= <<bar>>`/)],
  ["no direction", [direction("sideways")], WAITS],
  ["an objective on another address", [ELSEWHERE, claim("queries < 40")], WAITS],
]);

judges("objective-bar", [
  ["the same number, spelt another way", [bar("4e1")], ACCEPTED],
  ["another number", [bar("41")], refused(/The bar is 41, but the discriminating check says 40/)],
  ["a blank", [claim("queries <= <<bar>>")], refused(/Replace that blank with 40/)],
  ["no bar", [bar("soon")], WAITS],
  ["an objective on another address", [ELSEWHERE, bar("41")], WAITS],
]);
