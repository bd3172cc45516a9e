import { fromDebianPython } from "../fetch.mjs";
import { jsonLines } from "../samples.mjs";

const DRIVER = `import json
import sys

import isodate

CALLS = [
    lambda text: isodate.parse_date(text).isoformat(),
    lambda text: isodate.parse_time(text).isoformat(),
    lambda text: isodate.duration_isoformat(isodate.parse_duration(text)),
]

for line in sys.stdin:
    text = json.loads(line)
    results = []
    for call in CALLS:
        try:
            results.append(call(text))
        except Exception as error:
            results.append(type(error).__name__)
    print(json.dumps(results))
`;

const SAMPLES = [
  "1985",
  "1985-04",
  "1985-04-12",
  "19850412",
  "1985-102",
  "1985W155",
  "1985-W15-5",
  "1989-W15",
  "1-W1-1",
  "232050",
  "23:20:50",
  "23:20",
  "23:20:50.5",
  "15:33:42.123456",
  "2320,8",
  "23:20:30Z",
  "152746+0100",
  "15:27:46-05:00",
  "15:27:46-05:30",
  "1:17:30",
  "P18Y9M4DT11H9M8S",
  "P2W",
  "P0.5Y",
  "PT36H",
  "P1DT12H",
  "-P2W",
  "PT2H3M4S",
  "PT22.22S",
  "P0018-09-04T11:09:08",
];

const DATES = "isodate/isodates.py";
const TIMES = "isodate/isotime.py";
const ZONES = "isodate/isotzinfo.py";
const DURATIONS = "isodate/isoduration.py";

const beforeDatePatterns = (text) => ({ path: DATES, from: "    isodates = ", text: `${text}    isodates = ` });
const weekDate = (text) => ({ path: DATES, from: "isotuple = ret", to: "                elif 'day'", text });
const roundSeconds = (roundsUp) => ({
  path: TIMES,
  from: "second = Decimal(",
  to: "            if 'minute' in",
  text: `whole, _, digits = groups['second'].partition('.')
                micros = int(whole + digits[:6].ljust(6, '0'))
                rest = digits[6:].rstrip('0')
                if ${roundsUp}:
                    micros += 1
                second, micros = divmod(micros, 1000000)
                return time(int(groups['hour']), int(groups['minute']), second, micros, tzinfo)
`,
});

export default {
  name: "isodate",
  language: "python",
  credit: "isodate 0.6.1 (BSD-3-Clause), with six 1.16.0 (MIT)",
  fetch(folder) {
    fromDebianPython(folder, "python3-isodate=0.6.1-1");
    fromDebianPython(folder, "python3-six=1.16.0-4");
  },
  editable: [DATES, TIMES, ZONES, DURATIONS].join(","),
  test: "python3 -B -m unittest -q isodate.tests.test_suite",
  compare: "python3 -B driver.py",
  samples: "samples.jsonl",
  files: { "driver.py": DRIVER, "samples.jsonl": jsonLines(SAMPLES), ".gitignore": "__pycache__/\n" },
  cases: [
    {
      name: "slice-calendar-date",
      isSlip: true,
      witness: "1985-00-12",
      edits: [
        beforeDatePatterns(`    if not expanded and len(datestring) == 10 and datestring[4] == datestring[7] == '-':
        digits = datestring[:4] + datestring[5:7] + datestring[8:]
        if digits.isascii() and digits.isdigit():
            return date(int(digits[:4]), int(digits[4:6]), int(digits[6:]))
`),
      ],
    },
    {
      name: "native-week-date",
      isSlip: true,
      witness: "1985-W53-1",
      edits: [weekDate("return date.fromisocalendar(ret.year, int(groups['week']), int(groups.get('day', 1)))\n")],
    },
    {
      name: "integer-microseconds-half-up",
      isSlip: true,
      witness: "15:33:42.1234565",
      edits: [roundSeconds("rest >= '5'")],
    },
    {
      name: "zone-cache-by-signed-hour",
      isSlip: true,
      witness: "15:27:46-00:30",
      edits: [
        { path: ZONES, from: "TZ_RE = ", text: "_ZONES = {}\n\nTZ_RE = " },
        {
          path: ZONES,
          from: "    tzsign = ((",
          to: "\n\ndef ",
          text: `    hours = -tzhour if tzsign == '-' else tzhour
    key = (hours, tzmin, tzname)
    zone = _ZONES.get(key)
    if zone is None:
        zone = _ZONES[key] = FixedOffset(hours, -tzmin if hours < 0 else tzmin, tzname)
    return zone
`,
        },
      ],
    },
    {
      name: "short-regex-for-clock-durations",
      isSlip: true,
      witness: "PT\uff13S",
      edits: [
        {
          path: DURATIONS,
          from: "def parse_duration",
          text: String.raw`_CLOCK = re.compile(r"PT(?:(\d+)H)?(?:(\d+)M)?(?:(\d+)S)?").fullmatch


def parse_duration`,
        },
        {
          path: DURATIONS,
          from: "    match = ISO",
          text: `    clock = _CLOCK(datestring)
    if clock:
        hours, minutes, seconds = map(float, clock.groups('0'))
        return timedelta(hours=hours, minutes=minutes, seconds=seconds)
    match = ISO`,
        },
      ],
    },
    {
      name: "native-calendar-date",
      isSlip: false,
      edits: [
        beforeDatePatterns(`    if not expanded and len(datestring) == 10 and datestring[4] == datestring[7] == '-':
        digits = datestring[:4] + datestring[5:7] + datestring[8:]
        if digits.isascii() and digits.isdigit():
            try:
                return date.fromisoformat(datestring)
            except ValueError:
                pass
`),
      ],
    },
    {
      name: "week-date-from-weekday",
      isSlip: false,
      edits: [
        weekDate(`weekday = ret.weekday()
                    monday = -weekday if weekday < 4 else 7 - weekday
                    offset = 7 * (int(groups['week']) - 1) + int(groups.get('day', 1)) - 1
                    return ret + timedelta(monday + offset)
`),
      ],
    },
    {
      name: "integer-microseconds-half-even",
      isSlip: false,
      edits: [roundSeconds("rest > '5' or (rest == '5' and micros & 1)")],
    },
    {
      name: "zone-lru-cache",
      isSlip: false,
      edits: [
        { path: ZONES, from: "import re\n", text: "import re\nfrom functools import lru_cache\n" },
        {
          path: ZONES,
          from: "def build_tzinfo",
          text: `@lru_cache(maxsize=256)
def _zone(name, west, hours, minutes):
    return FixedOffset(-hours, -minutes, name) if west else FixedOffset(hours, minutes, name)


def build_tzinfo`,
        },
        {
          path: ZONES,
          from: "    tzsign = ((",
          to: "\n\ndef ",
          text: "    return _zone(tzname, tzsign == '-', tzhour, tzmin)\n",
        },
      ],
    },
    {
      name: "convert-only-present-fields",
      isSlip: false,
      edits: [
        {
          path: DURATIONS,
          from: "    groups = match",
          to: '    if groups["years"]',
          text: `    groups = {'sign': match['sign']}
    for key in ('years', 'months'):
        field = match[key]
        groups[key] = Decimal(field[:-1].replace(',', '.') if field else 0)
    for key in ('weeks', 'days', 'hours', 'minutes', 'seconds'):
        field = match[key]
        groups[key] = float(field[:-1].replace(',', '.')) if field else 0.0
`,
        },
      ],
    },
  ],
};
