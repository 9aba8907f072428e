"""Writes the cuisine, film and digit samples from the packages that ship them. Run it through `./run samples`."""

import csv
import io
import subprocess
import sys
from collections import Counter, defaultdict
from datetime import UTC, datetime
from pathlib import Path

from sklearn.datasets import load_digits

EARLY_RATINGS = 10
FAVOURITE_GENRES = 3
FEWEST_RATINGS_A_FILM = 20

SEGMENTS = ["top", "upper_right", "lower_right", "bottom", "lower_left", "upper_left", "middle"]
LIT = ["1111110", "0110000", "1101101", "1111001", "0110011", "1011011", "1011111", "1110000", "1111111", "1111011"]


def r_table(name):
    command = ["Rscript", "-e", f'write.csv({name}, row.names = FALSE, na = "")']
    return list(csv.DictReader(io.StringIO(subprocess.run(command, check=True, capture_output=True, text=True).stdout)))


def write(path, header, rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, lineterminator="\n").writerows([header, *rows])


def write_cuisines(folder):
    answers = r_table("fivethirtyeight::food_world_cup")
    columns = list(answers[0])
    countries = columns[columns.index("location") + 1 :]
    names = [country.replace("_", " ").title().replace(" And ", " and ").removeprefix("The ") for country in countries]
    people = [(f"p{number}", answer) for number, answer in enumerate(answers, 1)]
    write(
        folder / "ratings.csv",
        ["person", *names],
        [[person, *(answer[country].replace("N/A", "") for country in countries)] for person, answer in people],
    )
    attributes = {
        "age": "age",
        "gender": "gender",
        "income": "household_income",
        "education": "education",
        "region": "location",
    }
    write(
        folder / "people.csv",
        ["person", *attributes],
        [[person, *(answer[column] for column in attributes.values())] for person, answer in people],
    )


def favourite_genres(early_ratings):
    liked = Counter(
        genre
        for rating in early_ratings
        if float(rating["rating"]) >= 4
        for genre in rating["genres"].split("|")
        if genre not in ("(no genres listed)", "IMAX")
    )
    return "|".join(sorted(sorted(liked, key=lambda genre: (-liked[genre], genre))[:FAVOURITE_GENRES]))


def film_title(rating):
    name, comma, article = rating["title"].split(" (")[0].rpartition(", ")
    title = f"{article} {name}" if article in ("The", "A", "An") else name + comma + article
    return f"{title} ({rating['year']})"


def write_films(folder):
    by_viewer = defaultdict(list)
    for rating in sorted(r_table("dslabs::movielens"), key=lambda r: (int(r["userId"]), int(r["timestamp"]))):
        by_viewer[rating["userId"]].append(rating)
    write(
        folder / "viewers.csv",
        ["viewer", "favourite_genres", "joined_in"],
        [
            [viewer, favourite_genres(own[:EARLY_RATINGS]), datetime.fromtimestamp(int(own[0]["timestamp"]), UTC).year]
            for viewer, own in by_viewer.items()
        ],
    )
    # The early ratings made the attributes, so counting them as behaviour too would give the answer away.
    later = [rating for own in by_viewer.values() for rating in own[EARLY_RATINGS:] if rating["title"]]
    counts = Counter(rating["movieId"] for rating in later)
    kept = [rating for rating in later if counts[rating["movieId"]] >= FEWEST_RATINGS_A_FILM]
    kept.sort(key=lambda r: (int(r["userId"]), int(r["movieId"])))
    write(folder / "ratings.csv", ["user", "item", "rating"], [[r["userId"], r["movieId"], r["rating"]] for r in kept])
    write(folder / "titles.csv", ["item", "title"], sorted({(int(r["movieId"]), film_title(r)) for r in kept}))


def write_digits(folder):
    digits = load_digits()
    write(folder / "pixels.csv", digits.feature_names, digits.data.astype(int).tolist())
    write(folder / "labels.csv", ["class"], [[label] for label in digits.target])
    write(folder / "segments.csv", ["class", *SEGMENTS], [[digit, *lit] for digit, lit in enumerate(LIT)])


if __name__ == "__main__":
    samples = Path(sys.argv[1])
    write_cuisines(samples / "cuisines")
    write_films(samples / "films")
    write_digits(samples / "digits")
