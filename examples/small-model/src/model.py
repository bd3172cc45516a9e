import math


def features(x, y):
    return [1, x, y, abs(x)]


def train(rows, random):
    """Logistic regression by stochastic gradient descent. Returns a function from a point to 0 or 1."""
    weights = [random.gauss(0, 0.1) for _ in features(0, 0)]

    def margin(x, y):
        return sum(weight * value for weight, value in zip(weights, features(x, y)))

    for _ in range(10):
        for x, y, label in random.sample(rows, len(rows)):
            error = label - 1 / (1 + math.exp(-margin(x, y)))
            for index, value in enumerate(features(x, y)):
                weights[index] += 0.05 * error * value
    return lambda x, y: int(margin(x, y) > 0)
