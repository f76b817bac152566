"""How well kuchi predicts a real learner's answers when it is never told to fit, beside Anki's Optimize."""

import csv
import glob
import json
import math
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from measure import ANKI, report
from session import environment, finish_background, run

DEFAULTS: list[float] = [
    *(0.212, 1.2931, 2.3065, 8.2956, 6.4133, 0.8334, 3.0194, 0.001, 1.8722, 0.1666, 0.796),
    *(1.4835, 0.0614, 0.2629, 1.6483, 0.6014, 1.8729, 0.5425, 0.0912, 0.0658, 0.1542),
]
ANKI_FITS: int = 5

# Parameters, by the number of answers that had been given when they came into force.
Fits = dict[int, list[float]]


@dataclass(frozen=True, order=True)
class Review:
    seconds: float
    card: int
    grade: int

    @property
    def day(self) -> int:
        return int(self.seconds - 4 * 3600) // 86400


def read_log(path: Path) -> list[Review]:
    with path.open() as file:
        return sorted(
            Review(
                datetime.fromisoformat(row["review_time"]).timestamp(), int(row["card_id"]), int(row["review_rating"])
            )
            for row in csv.DictReader(file)
        )


def chance(w: list[float], stability: float, days: int) -> float:
    return (1 + (0.9 ** (-1 / w[20]) - 1) * days / stability) ** -w[20]


def predict(w: list[float], earlier: list[Review], day: int) -> float:
    """FSRS-6, written apart from both programs so that one formula judges them."""

    def first_difficulty(grade: int) -> float:
        return w[4] - math.exp(w[5] * (grade - 1)) + 1

    s, d = w[earlier[0].grade - 1], min(10, max(1, first_difficulty(earlier[0].grade)))
    for last, review in zip(earlier, earlier[1:], strict=False):
        grade, r = review.grade, chance(w, s, review.day - last.day)
        if review.day == last.day:
            s *= max(math.exp(w[17] * (grade - 3 + w[18])) * s ** -w[19], grade > 1)
        elif grade == 1:
            relearnt = w[11] * d ** -w[12] * ((s + 1) ** w[13] - 1) * math.exp(w[14] * (1 - r))
            s = min(relearnt, s / math.exp(w[17] * w[18]))
        else:
            bonus = {2: w[15], 3: 1, 4: w[16]}[grade]
            s *= 1 + math.exp(w[8]) * (11 - d) * s ** -w[9] * (math.exp(w[10] * (1 - r)) - 1) * bonus
        d = w[7] * first_difficulty(4) + (1 - w[7]) * (d - w[6] * (grade - 3) * (10 - d) / 9)
        s, d = min(36500, max(0.001, s)), min(10, max(1, d))
    return chance(w, s, day - earlier[-1].day)


def log_loss(reviews: list[Review], fits: Fits) -> float:
    """Over each card's first answer of a day, but for the day that it was new."""
    w, histories, losses = DEFAULTS, {}, []
    for count, review in enumerate(reviews):
        w, earlier = fits.get(count, w), histories.setdefault(review.card, [])
        if earlier and earlier[-1].day < review.day:
            recall = predict(w, earlier, review.day)
            losses.append(-math.log(recall if review.grade > 1 else 1 - recall))
        earlier.append(review)
    return sum(losses) / len(losses)


def kuchi_fits(kuchi: str, scratch: Path, reviews: list[Review]) -> Fits:
    """Gives every answer with `kuchi answer`, at its own time by a faked clock."""
    home, deck, fits = scratch / "home", scratch / "log.csv", {}
    deck.write_text("question,answer\n" + "".join(f"{card},a{card}\n" for card in {review.card for review in reviews}))
    run(kuchi, home, "import", deck)
    ids = {int(card["question"]): card["id"] for card in json.loads(run(kuchi, home, "cards", "log", "--json"))}
    faked = {"LD_PRELOAD": glob.glob("/usr/lib/*/faketime/libfaketimeMT.so.1")[0], "NO_FAKE_STAT": "1"}
    for count, review in enumerate(reviews, 1):
        clock = {"FAKETIME": f"@{int(review.seconds)}", "FAKETIME_FMT": "%s", "FAKETIME_DONT_FAKE_MONOTONIC": "1"}
        command = [kuchi, "answer", ids[review.card], str(review.grade)]
        subprocess.run(command, env=environment(home, **faked, **clock), check=True, stdout=subprocess.DEVNULL)
        if finish_background():
            with closing(sqlite3.connect(home / "history.sqlite")) as history:
                for (text,) in history.execute("select value from events where kind = 'parameters' order by time"):
                    fits[count] = [float(number) for number in text.replace(",", " ").strip("[]").split()]
    return fits


def anki_fits(scratch: Path, reviews: list[Review]) -> Fits:
    """Optimize is run after each sixth of the log."""
    first_days: dict[int, int] = {}
    rows = [
        (int(r.seconds * 1000), r.card, r.grade, int(first_days.setdefault(r.card, r.day) < r.day)) for r in reviews
    ]
    (path := scratch / "rows.json").write_text(json.dumps(rows))
    command = [*ANKI, "optimize-along", scratch / "log.anki2", path, str(ANKI_FITS)]
    fits = json.loads(subprocess.run(command, check=True, capture_output=True).stdout.splitlines()[0])
    return {int(count): parameters for count, parameters in fits.items()}


def bench_fitting(kuchi: str, scratch: Path) -> None:
    log = Path(os.environ.get("REVIEW_LOG", ""))
    if not log.is_file():
        return print("Fitting is not measured: REVIEW_LOG names no file. See docs/performance.md.", file=sys.stderr)
    reviews = read_log(log)
    print(f"Fitting, on {len(reviews):,} real reviews: 1,000 times the log-loss of the predictions before them")
    theirs, fits = log_loss(reviews, anki_fits(scratch, reviews)) * 1000, kuchi_fits(kuchi, scratch, reviews)
    report("never fitted", log_loss(reviews, {}) * 1000, "")
    report(f"Anki, optimised {ANKI_FITS} times", theirs, "")
    report(f"kuchi, which fitted itself {len(fits)} times", log_loss(reviews, fits) * 1000, "", theirs)
