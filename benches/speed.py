"""Sabretache's speed beside its peers, as ratios within one run. See docs/development/performance.md."""

import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from pathlib import Path
from typing import Any

import peers
import plains

PROJECT = Path(__file__).resolve().parent.parent
PROGRAM = str(PROJECT / "target/release/sabretache")
ROUNDS = 7
MELEES = 20_000
USUAL_HISTORY = 90


def run(*words: str) -> Any:
    return json.loads(subprocess.check_output([PROGRAM, *words, "--json"]))


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def compare(measure: str, pair: Callable[[], tuple[float, float]], rounds: int = ROUNDS) -> None:
    """Measures two things turn about, so that a machine's slow spells fall on both."""
    pairs = [pair() for _ in range(rounds)]
    one, other = (statistics.median(each) for each in zip(*pairs, strict=True))
    ratios = [one / other for one, other in pairs]
    spread = f" ({min(ratios):.2f} to {max(ratios):.2f})" if rounds > 1 else ""
    print(f"| {measure} | {one:,.1f} | {other:,.1f} | {statistics.median(ratios):.2f}{spread} |", flush=True)


def rate(key: str, player: str, games: int, threads: int = 1) -> float:
    tally = run("simulate", "even-field", f"--players={player}", f"--games={games}", f"--threads={threads}")
    return float(tally[key] / tally["seconds"])


def play() -> None:
    compare(
        "Inputs a second in random battles; backgammon actions",
        lambda: (rate("inputs", "random", 2000), peers.backgammon_rates(1.5)[1]),
    )
    compare(
        "`script` battles a second; backgammon games",
        lambda: (rate("games", "script", 2000), peers.backgammon_rates(1.5)[0]),
    )
    compare(
        "`script` battles a second on two threads; on one",
        lambda: (rate("games", "script", 3000, threads=2), rate("games", "script", 1500)),
    )


def thought() -> None:
    def one_turn() -> float:
        """The script's share of the time is left in."""
        tally = run("simulate", "peninsula-1812", "--players=search,script", "--swap", "--games=2", "--threads=1")
        return float(1000 * tally["seconds"] / tally["turns"])

    compare(
        "Milliseconds for a turn of `search` in `peninsula-1812`; for a backgammon game",
        lambda: (one_turn(), 1000 / peers.backgammon_rates(1.5)[0]),
        rounds=3,
    )


def odds() -> None:
    melee = ("odds", "melee", "column", "line", "--impact")
    ours: dict[tuple[int, int], Fraction] = {}
    for outcome in run(*melee)["outcomes"]:
        left = (outcome["attacker"]["hp"], outcome["defender"]["hp"])
        ours[left] = ours.get(left, Fraction(0)) + Fraction(outcome["probability"])
    theirs = peers.column_charges_line()
    if ours != {left: theirs.probability(left) for left in theirs.outcomes()}:
        sys.exit("Icepool's fractions are not ours.")

    def microseconds() -> tuple[float, float]:
        own = seconds(lambda: run(*melee, f"--again={MELEES}")) - seconds(lambda: run(*melee))
        return 1e6 * statistics.median(peers.melee_seconds() for _ in range(101)), 1e6 * own / MELEES

    compare("Microseconds for a melee's exact odds in Icepool; in ours", microseconds)


def peak_megabytes(games: int) -> float:
    command = [PROGRAM, "simulate", "tutorial", f"--games={games}"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as simulation:
        # The child's own high-water mark. That from wait4 would count what it inherited from Python.
        status, peak = Path(f"/proc/{simulation.pid}/status"), 0
        while simulation.poll() is None:
            peak = max([peak, *map(int, re.findall(r"VmHWM:\s*(\d+)", status.read_text()))])
            time.sleep(0.02)
    if simulation.returncode != os.EX_OK:
        sys.exit("The simulation failed.")
    return peak / 1024


def memory() -> None:
    compare(
        "Peak MB for 1,000,000 battles; for 10,000",
        lambda: (peak_megabytes(1_000_000), peak_megabytes(10_000)),
        rounds=1,
    )


@contextmanager
def serving(folder: Path) -> Iterator[str]:
    command = [PROGRAM, "serve", "--no-open", "--json", "--port=0", f"--games={folder}"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        try:
            yield json.loads(next(iter(server.stdout or [])))["address"]
        finally:
            server.kill()


def fetch(address: str, body: bytes | None = None) -> None:
    request = urllib.request.Request(address, body, {"content-type": "application/json"})
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as answer:
        answer.read()


class Page:
    """A campaign in which the army only rests, asked for as the browser asks."""

    def __init__(self, folder: Path, address: str, decisions: int) -> None:
        campaign = (PROJECT / "content/campaigns/upper-egypt.toml").read_text(encoding="utf-8")
        # A written event would ask for something other than a rest.
        campaign = re.sub(r"\[\[event\]\].*?\n\n", "", campaign, flags=re.DOTALL)
        endless = folder / "endless.toml"
        endless.write_text(re.sub(r"turn_limit = \d+", "turn_limit = 1000", campaign), encoding="utf-8")
        run("new", str(endless), str(folder / f"{decisions}.sabretache"), "--seed=1")
        self.address, self.revision = f"{address}private/games/{decisions}", 0
        for _ in range(decisions):
            self.decide()

    def open(self, body: bytes | None = None) -> None:
        fetch(self.address, body)

    def decide(self) -> None:
        self.open(json.dumps({"revision": self.revision, "action": {"command": "rest"}}).encode())
        self.revision += 1


def history() -> None:
    with tempfile.TemporaryDirectory() as folder, serving(Path(folder)) as address:
        long, usual = (Page(Path(folder), address, decisions) for decisions in (10 * USUAL_HISTORY, USUAL_HISTORY))
        after = f"after {10 * USUAL_HISTORY} decisions; after {USUAL_HISTORY}"
        compare(
            f"Milliseconds to open a game {after}",
            lambda: (1000 * seconds(long.open), 1000 * seconds(usual.open)),
            rounds=21,
        )
        compare(
            f"Milliseconds for a decision {after}",
            lambda: (1000 * seconds(long.decide), 1000 * seconds(usual.decide)),
            rounds=21,
        )


def compare_times(measure: str, time_of: Callable[[str], float], one: str, other: str) -> None:
    compare(f"Milliseconds for {measure}", lambda: (1000 * time_of(one), 1000 * time_of(other)))


def turn(campaign: str) -> float:
    """One side's. On the plains the other has a single column, whose time is left in."""
    games, sides = (40, 2) if campaign == "salamanca" else (2, 1)
    tally = run("simulate", campaign, f"--games={games}", "--threads=1")
    return float(tally["seconds"] / tally["turns"] / sides)


def scale() -> None:
    with tempfile.TemporaryDirectory() as folder, serving(Path(folder)) as address:

        def plain(layout: plains.Layout, width: int, places: int, columns: int) -> str:
            file = Path(folder) / f"{layout}-{width}-{places}-{columns}.toml"
            file.write_text(plains.campaign(layout, width, places, columns), encoding="utf-8")
            return str(file)

        def game(campaign: str) -> Path:
            """The first in which the column marches: a diary without a map is too cheap to compare."""
            file, page = Path(campaign).with_suffix(".sabretache"), Path(folder) / "diary.html"
            seeds = iter(range(1, 20))
            while not file.exists():
                run("new", campaign, str(file), f"--seed={next(seeds)}")
                run("autoplay", str(file), "--steps=10")
                run("diary", str(file), f"--out={page}")
                if 'aria-label="Map' not in page.read_text(encoding="utf-8"):
                    file.unlink()
            return file

        def ground(campaign: str) -> float:
            name = game(campaign).stem
            return seconds(lambda: fetch(f"{address}private/games/{name}/map.svg"))

        def diary(campaign: str) -> float:
            file = str(game(campaign))
            return seconds(lambda: run("diary", file, f"--out={folder}/diary.html"))

        hundred = plain("squares", 250, 1040, 100)
        compare_times("a turn of 100 columns on 250 by 250; a turn in Salamanca", turn, hundred, "salamanca")
        compare_times("that turn; one of 10 columns", turn, hundred, plain("squares", 250, 1040, 10))
        sizes: dict[plains.Layout, tuple[int, int]] = {"squares": (250, 79), "hexes": (250, 79), "places": (98, 31)}
        for layout, widths in sizes.items():
            large, small = (plain(layout, width, width**2 // 60, 10) for width in widths)
            for measure, time_of in (("a turn", turn), ("the ground", ground), ("a diary", diary)):
                compare_times(f"{measure} on {widths[0] ** 2:,} {layout}; on a tenth", time_of, large, small)
        crowded, sparse = (plain("squares", 250, places, 10) for places in (10_000, 1_000))
        compare_times("the ground of 10,000 places on squares; of 1,000", ground, crowded, sparse)


if __name__ == "__main__":
    subprocess.run(["cargo", "build", "--release", "--quiet"], cwd=PROJECT, check=True)
    print("| Measure | First | Second | Ratio |\n|---|---|---|---|")
    for part in (play, thought, odds, history, scale, memory):
        if part.__name__ in sys.argv or len(sys.argv) == 1:
            part()
