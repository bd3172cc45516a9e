// A test suite, timed from outside. The base is slow because it sleeps, which a busy machine does not blur.
export const name = "py-suite";
export const language = "Python";

export const files = {
  ".gitignore": "__pycache__/\n",
  "test_wait.py": `
import threading
import unittest

from src.wait import wait_for


class WaitTest(unittest.TestCase):
    def test_waits_until_ready(self):
        ready = threading.Event()
        threading.Timer(0.02, ready.set).start()
        self.assertTrue(wait_for(ready.is_set))
        self.assertTrue(ready.is_set())

    def test_returns_the_value(self):
        self.assertEqual(wait_for(lambda: 7), 7)


if __name__ == "__main__":
    unittest.main()
`,
  "src/wait.py": `
import time


def wait_for(check):
    while not (value := check()):
        time.sleep(0.6)
    return value
`,
};

export const plan = {
  fields: { editable: "src/", scorer: "python3 test_wait.py" },
  goal: "The same tests pass in at most 0.3 seconds.",
  objective: { address: "scorer.seconds", direction: "min", bar: 0.3 },
  controls: { "scorer.passed == 1": "the process ends before any test has run" },
};
