import type { ShellRun } from "./runner.js";

const SECRET_NAME = /(^|_)(\w*(TOKEN|SECRET|PASSWORD|PASSWD|APIKEY)|KEY|PASS|PAT|AUTH|CREDENTIALS?|DSN)(_|$)/i;
const ABOUT_A_SECRET = /_(FILE|PATH|DIR|URL|SOCK|TYPE|NAME)$|^GIT_CONFIG_KEY_/i;
/** A path, a number, a switch or a short word is a setting, whatever its variable is called. */
const NO_SECRET = /^(~?\/\S*\/\S*|[\d.]{1,11}|true|false|.{0,5})$/is;
const URL_PASSWORD = /:\/\/[^\s/:@]*:([^\s/@]{6,})@/g;

/** Each secret-looking value in the environment, with its variable's name. The longest comes first. */
export function secrets(): [value: string, name: string][] {
  const found = Object.entries(process.env).flatMap(([name, value = ""]) => {
    const inUrls = [...value.matchAll(URL_PASSWORD)].map(([, password = ""]) => password);
    const whole = SECRET_NAME.test(name) && !ABOUT_A_SECRET.test(name);
    const values = [...inUrls, ...(whole && !NO_SECRET.test(value) ? [value.trim()] : [])];
    return values.flatMap((each) =>
      [each, JSON.stringify(each).slice(1, -1)].map((form) => [form, name] as [string, string]),
    );
  });
  return [...new Map(found)].sort(([a], [b]) => b.length - a.length);
}

/** Text with the name of each such variable in place of its value. */
export const masked = (text: string): string =>
  secrets().reduce((rest, [value, name]) => rest.replaceAll(value, () => `[${name}]`), text);

export const maskedRun = (run: ShellRun): ShellRun => ({
  ...run,
  stdout: masked(run.stdout),
  stderr: masked(run.stderr),
});
