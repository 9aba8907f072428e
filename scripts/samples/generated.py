"""Writes the two generated pairs of samples: python3 scripts/samples/generated.py assets/samples"""

import random
import sys
from pathlib import Path

# Each kind of user (a row) likes each kind of item (a column) this much.
TASTES = [
    [5, 5, 4, 2, 4, 5, 1, 5],
    [5, 2, 1, 4, 5, 4, 5, 2],
    [2, 5, 1, 5, 2, 5, 4, 1],
    [4, 1, 5, 5, 1, 2, 1, 4],
    [1, 4, 5, 1, 5, 1, 2, 2],
    [4, 4, 2, 1, 1, 1, 5, 1],
    [1, 1, 2, 1, 2, 4, 2, 5],
    [2, 1, 1, 2, 3, 1, 1, 1],
]

# Users agree on what is good, and differ only in how generous they are.
CONSENSUS = [
    [5, 5, 4, 4, 3],
    [5, 4, 4, 3, 2],
    [4, 4, 3, 2, 2],
    [4, 3, 2, 2, 1],
    [3, 2, 2, 1, 1],
]

# Every item has its friends and its enemies, and none is better on average.
RIVALRY = [[[5, 4, 1, 5, 2, 1, 4, 2][(column - row) % 8] for column in range(8)] for row in range(8)]


def write_ratings(path, pattern, prefixes, users, items, per_user, seed):
    """Each user rates a few items at random: the cell of their two kinds, with noise, as a whole number of 1 to 5."""
    # Of Python's draws, only random() is promised to stay the same between releases.
    uniform = random.Random(seed).random
    item_kinds = [int(uniform() * len(pattern[0])) for _ in range(items)]
    lines = ["user,item,rating"]
    for user in range(users):
        row = pattern[int(uniform() * len(pattern))]
        for item in sorted(sorted(range(items), key=lambda _: uniform())[:per_user]):
            noise = uniform() + uniform() + uniform() - 1.5
            rating = min(5, max(1, round(row[item_kinds[item]] + noise)))
            lines.append(f"{prefixes[0]}{user + 1},{prefixes[1]}{item + 1},{rating}")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("\n".join(lines) + "\n")


def main(folder):
    source = {"prefixes": ("viewer", "film"), "users": 100, "items": 80, "per_user": 40}
    target = {"prefixes": ("reader", "book")}
    write_ratings(folder / "shared-pattern/source.csv", TASTES, **source, seed=1)
    write_ratings(folder / "shared-pattern/target.csv", TASTES, **target, users=200, items=160, per_user=9, seed=2)
    write_ratings(folder / "mismatch/source.csv", CONSENSUS, **source, seed=3)
    write_ratings(folder / "mismatch/target.csv", RIVALRY, **target, users=120, items=80, per_user=28, seed=4)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
