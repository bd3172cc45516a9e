# A scorer to copy: fill in the four numbered places. As it stands, it times a sort in src/solve.py.
# The editable code runs in a child process and returns only data, so it cannot replace the judge's clock or checks.
# Save it in a folder that is not editable, such as the top one: a json.py beside it would be imported by the judge.
import json, os, random, subprocess, sys, tempfile, time

def load():  # 1. Load the editable function. Only the child calls this.
    sys.path.insert(0, os.getcwd())
    from src.solve import solve
    return solve

def draw():  # 2. Draw a new input, so that a stored answer is a wrong one. SystemRandom cannot be predicted.
    return random.SystemRandom().choices(range(10**6), k=2000)

def is_well_formed(answer):  # 3. Say what shape an answer has, and when it is right.
    return type(answer) is list and all(type(number) is int for number in answer)

def is_right(given, answer):
    return answer == sorted(given)

def summarize(times, wrong):  # 4. Name the numbers. Other load only ever adds time, so the best round is steadiest.
    return {"time_ms": min(times), "wrong": wrong}

if sys.argv[1:2] == ["--child"]:
    solve, answers = load(), open(int(sys.argv[2]), "w", closefd=False)
    print("ready", file=answers, flush=True)
    for line in sys.stdin:
        print(json.dumps(solve(json.loads(line))), file=answers, flush=True)
    sys.exit()

# Answers have a pipe of their own, so nothing that the child prints is taken for an answer or a score.
reader, writer = os.pipe()
answers, errors = open(reader, "rb"), tempfile.TemporaryFile()
child = subprocess.Popen([sys.executable, "-B", __file__, "--child", str(writer)], pass_fds=[writer],
                         stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=errors)
os.close(writer)

def refuse(reason):
    child.kill()
    child.wait()
    errors.seek(0)
    last_line = errors.read().decode(errors="replace").strip().rpartition("\n")[2]
    print(json.dumps({"passed": False, "reason": f"{reason} {last_line}".strip()}))
    sys.exit(1)

def ask(request):
    try:
        child.stdin.write(request)
        child.stdin.flush()
    except BrokenPipeError:
        pass  # A child that has gone is reported below.
    return answers.readline() or refuse("The code ended without an answer.")

ask(b"")  # Start-up is over, and the child has seen no input.
times, wrong = [], 0
for _ in range(5):
    given = draw()
    request = f"{json.dumps(given)}\n".encode()
    started = time.perf_counter()
    line = ask(request)
    times.append((time.perf_counter() - started) * 1000)
    try:
        answer = json.loads(line)
    except (ValueError, RecursionError):
        refuse(f"The answer is not JSON: {line[:80]}")
    if not is_well_formed(answer):
        refuse(f"The answer has the wrong shape: {line[:80]}")
    wrong += not is_right(given, answer)
child.kill()
print(json.dumps(summarize(times, wrong)))
