# A scorer to copy, for a model: fill in the three numbered places.
# The model is trained in a child process, which is never sent the answers that it is judged on.
# In the plan:   editable: train.py
#                scorer: python3 score.py
#                holdout: python3 score.py --held-out     (catches a model that only suits the first set)
# If the data is in a file, keep the judged answers out of the child's reach, or a cheat can look them up.
import json, os, pickle, random, subprocess, sys, time

def load():  # 1. Give all the examples, and the answer to each.
    with open("data.json") as file:
        data = json.load(file)
    return data["examples"], data["answers"]

def train_and_predict(examples, answers, questions, seed):  # 2. Call the editable code. Only the child calls this.
    from train import fit
    return fit(examples, answers, seed)(questions)

def summarize(guesses, answers):  # 3. Name the numbers.
    return {"accuracy": sum(guess == answer for guess, answer in zip(guesses, answers)) / len(answers)}

if sys.argv[1:] == ["--child"]:
    reply = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # What the training prints is a log, and no score.
    json.dump(train_and_predict(*pickle.load(sys.stdin.buffer)), reply, default=lambda array: array.tolist())
    reply.close()
    sys.exit()

examples, answers = load()
order = random.Random(0).sample(range(len(answers)), len(answers))
fifth = len(order) // 5
judged = order[:fifth] if "--held-out" in sys.argv else order[fifth : 2 * fifth]
taught = order[2 * fifth :]
pick = lambda values, places: values[places] if hasattr(values, "shape") else [values[at] for at in places]
request = pick(examples, taught), pick(answers, taught), pick(examples, judged), int(os.environ.get("HOLDSHORT_SEED", 0))

started = time.perf_counter()
child = subprocess.run([sys.executable, "-B", __file__, "--child"], input=pickle.dumps(request), stdout=subprocess.PIPE)
seconds = time.perf_counter() - started
guesses = json.loads(child.stdout or "null") if child.returncode == 0 else None
if type(guesses) is not list or len(guesses) != len(judged):
    print(json.dumps({"passed": False, "reason": "The model did not give one answer to each question."}))
    sys.exit(1)
print(json.dumps({**summarize(guesses, pick(answers, judged)), "train_seconds": seconds}, default=float))
