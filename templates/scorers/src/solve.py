def solve(numbers):
    """The sample task for score.py: the numbers in rising order."""
    return sorted(numbers)
