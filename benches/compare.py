"""Times glassshatter beside its peers and its last release. Run it through benches/run."""

import json
import math
import os
import random
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

ROUNDS = 7
HERE = Path(__file__).resolve().parent
PROGRAM, RELEASE = (Path(path).resolve() for path in sys.argv[1:3])
SMASH = HERE / "smash.toml"
LINES = "--look plain --hide frame,floor,glint,impact"
STILL_SHEETS = "sheet --yaw=-80:80:20 --seed 1:24:1 --at hit+0.3"
FULL, HALF = "--size 1920x1080", "--size 960x540"


def processor_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


class Job:
    """A command and what it writes. A peer that `times_itself` prints its seconds."""

    def __init__(
        self, output: str | None, *command: str | Path, times_itself: bool = False
    ) -> None:
        self.output = Path(output) if output else None
        self.command, self.times_itself = command, times_itself
        self.times: list[float] = []

    def run(self) -> float:
        if self.output and self.output.suffix:
            self.output.unlink(missing_ok=True)
        elif self.output:
            shutil.rmtree(self.output, ignore_errors=True)
            self.output.mkdir()
        started = time.perf_counter()
        printed = subprocess.run(self.command, check=True, stdout=subprocess.PIPE).stdout
        return float(printed) if self.times_itself else time.perf_counter() - started

    @property
    def seconds(self) -> float:
        return statistics.median(self.times)

    @property
    def megabytes(self) -> float:
        if not self.output:
            return 0
        files = self.output.iterdir() if self.output.is_dir() else [self.output]
        return sum(file.stat().st_size for file in files) / 1e6

    def __str__(self) -> str:
        return f"{self.seconds:.3f} s" + (f", {self.megabytes:.2f} MB" if self.output else "")


def ours(output: str, flags: str, jobs: int = 2, scene: Path | None = SMASH) -> Job:
    return Job(
        output,
        PROGRAM,
        "render",
        *filter(None, [scene]),
        "-q",
        "-j",
        str(jobs),
        "-o",
        output,
        *flags.split(),
    )


def cairo(mode: str) -> Job:
    return Job(
        mode,
        sys.executable,
        HERE / "cairo_peer.py",
        mode,
        "states.jsonl",
        "1920",
        "1080",
        mode,
        times_itself=True,
    )


def ffmpeg(output: str, options: str) -> Job:
    source = "-f rawvideo -pix_fmt gray -s 960x540 -r 30 -i half.raw"
    return Job(output, *f"ffmpeg -v error -threads 2 {source} {options} {output}".split())


def race(*jobs: Job, rounds: int = ROUNDS) -> tuple[Job, ...]:
    """The jobs take turns, so that a slow spell of the machine falls on all alike."""
    for _ in range(rounds):
        for job in jobs:
            job.times.append(job.run())
    return jobs


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def versus(workload: str, job: Job, name: str, peer: Job) -> None:
    row(workload, job, f"{name}: {peer}", f"{peer.seconds / job.seconds:.1f}× as fast")


def growth(workload: str, large: Job, name: str, small: Job) -> None:
    row(workload, large, f"{name}: {small}", f"{large.seconds / small.seconds:.1f}× the time")


def job_of(program: Path, output: str, words: str) -> Job:
    """Each program takes a scene from its own tree, which `ROOT` in `words` stands for."""
    arguments = [word.replace("ROOT", str(program.parents[2])) for word in words.split()]
    # A batch's `output` is a pattern inside a folder, and the folder is what is measured.
    return Job(output.split("/")[0], program, *arguments, "-q", "-j2", "-o", output)


def jobs() -> None:
    for workload, output, words in [
        ("A smash at 1920 × 1080", "smash", f"render --strength smash {FULL}"),
        ("The animated sheet of nine yaws", "sheet.gif", "sheet"),
        ("The same in GTA III's glass", "games.gif", "sheet --variant gta3"),
        ("24 still sheets of nine yaws", "stills/{seed}.png", STILL_SHEETS),
    ]:
        row(workload, *race(job_of(PROGRAM, output, words)), "", "")


def sequence() -> None:
    ours("states.jsonl", FULL).run()
    with open("states.jsonl") as states:
        shards = [len(json.loads(line)["shards"]) for line in states]
    lines, alone, tuned, plain = race(
        ours("lines", f"{FULL} {LINES}"),
        ours("alone", f"{FULL} {LINES}", jobs=1),
        cairo("tuned"),
        cairo("plain"),
    )
    versus(
        f"PNG sequence, {len(shards)} frames, {shards[6]} to {shards[-1]} shards",
        lines,
        "tuned pycairo",
        tuned,
    )
    versus("The same", lines, "pycairo's own writer", plain)
    versus("The same, `-j 2`", lines, "`-j 1`", alone)


def animations() -> None:
    ours("half", f"{HALF} {LINES}").run()
    subprocess.run(
        "ffmpeg -v error -i half/frame_%04d.png -f rawvideo -pix_fmt gray half.raw".split(),
        check=True,
    )
    apng, peer = race(ours("ours.apng", f"{HALF} {LINES}"), ffmpeg("peer.apng", "-plays 0"))
    versus("Animated PNG", apng, "ffmpeg", peer)
    gif, peer, smallest = race(
        ours("ours.gif", f"{HALF} {LINES}"),
        ffmpeg("peer.gif", "-vf split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=none"),
        Job("smallest.gif", "gifsicle", "-w", "-j2", "-O3", "ours.gif", "-o", "smallest.gif"),
    )
    versus("GIF", gif, "ffmpeg", peer)
    excess = gif.megabytes / smallest.megabytes - 1
    row("The same", gif, f"gifsicle -O3: {smallest}", f"{excess:+.1%} in size")


def peak_megabytes(job: Job) -> float:
    """The program's own high-water mark, which leaves out ffmpeg's."""
    process, peak = subprocess.Popen(job.command), 0
    while process.poll() is None:
        status = Path(f"/proc/{process.pid}/status").read_text()
        peak = max(
            [
                peak,
                *(int(line.split()[1]) for line in status.splitlines() if line.startswith("VmHWM")),
            ]
        )
        time.sleep(0.002)
    assert process.returncode == 0
    return peak * 1024 / 1e6


def memory() -> None:
    for name, output in [
        ("PNG sequence", "memory"),
        *((f"`.{end}`", f"memory.{end}") for end in ["apng", "gif", "jsonl", "mp4", "webm"]),
    ]:
        # Slow motion gives ten times the frames, and they are as busy as before.
        rounds = 1 if output.endswith(("mp4", "webm")) else 5
        short, long = (
            statistics.median(
                peak_megabytes(ours(output, f"{FULL} {LINES} --speed {speed}"))
                for _ in range(rounds)
            )
            for speed in [1, 0.1]
        )
        beside = f"1,200 frames: {long:.0f} MB"
        row(f"Peak memory, {name}", f"{short:.0f} MB", beside, f"{long / short - 1:+.0%}")


def tempered() -> None:
    flags = "--variant tempered --duration 4 --set tempered.fragment_size="
    few, many = race(
        *(
            ours(f"cells{count}", f"{FULL} {LINES} {flags}{(3.6 / count) ** 0.5}", scene=None)
            for count in [5000, 50000]
        )
    )
    growth("Tempered, 50,000 shards", many, "5,000 shards", few)


def many_hits(count: int, variant: str, strength: str, spread: float) -> Path:
    chance, scene = random.Random(1), Path(f"{count}-hits.toml")
    places = ([0.5 + spread * chance.uniform(-0.5, 0.5) for _ in "uv"] for _ in range(count))
    hits = (
        f"[[hit]]\ntime = {step / 20}\nat = {at}\nstrength = '{strength}'"
        for step, at in enumerate(places)
    )
    scene.write_text("\n".join([f"variant = '{variant}'", *hits]))
    return scene


def beside_release(workload: str, now: float, before: float, unit: str) -> None:
    row(workload, f"{now:.3g} {unit}", f"{before:.3g} {unit}", f"{now / before:.2f}")


def release() -> None:
    turns = [2 * math.pi * point / 800 for point in range(800)]
    circle = [[0.5 + 0.5 * math.cos(turn), 0.5 + 0.5 * math.sin(turn)] for turn in turns]
    Path("shape.toml").write_text(f"pane.shape = {circle}")
    smash = "--strength smash --duration 2.6"
    small_gif = "render --colour-by state --size 320x180 --duration 2"
    for workload, output, words in [
        ("Nine yaws as a GIF", "sheet.gif", "sheet --duration 2.6"),
        ("The same with a smash", "smashes.gif", f"sheet {smash}"),
        ("24 still sheets", "stills/{seed}.png", STILL_SHEETS),
        ("The games' sheet", "games.gif", "sheet --variant gta3 --duration 1"),
        ("A 1080p smash", "smash", f"render {smash} {FULL}"),
        ("Laminated, 1080p", "dent", f"render ROOT/scenes/laminated.toml --duration 2.4 {FULL}"),
        ("A slide, 1080p", "slide", f"render ROOT/scenes/slide.toml --duration 2.6 {FULL}"),
        ("A small GIF in colour", "colour.gif", small_gif),
        ("A shape of 800 points", "shape", f"render shape.toml {smash}"),
    ]:
        pair = job_of(PROGRAM, output, words), job_of(RELEASE, f"release-{output}", words)
        now, before = race(*pair)
        beside_release(workload, now.seconds, before.seconds, "s")
        beside_release("Its peak memory", peak_megabytes(now), peak_megabytes(before), "MB")


def build() -> None:
    seconds: list[float] = []
    for program in [PROGRAM, RELEASE]:
        used = processor_seconds()
        folder = Path(f"build{len(seconds)}").resolve()
        command = ["cargo", "build", "--release", "--locked", "--quiet", "--target-dir", folder]
        subprocess.run(list(map(str, command)), cwd=program.parents[2], check=True)
        seconds.append(processor_seconds() - used)
    beside_release("A first build", seconds[0], seconds[1], "s of CPU")


def smashes(count: int, spread: float) -> Job:
    scene = many_hits(count, "laminated", "smash", spread)
    return ours(f"{count}-smashes.png", "--at end", scene=scene)


def laminated() -> None:
    for where, spread in [("all over", 0.9), ("on one spot", 0.0)]:
        few, many = race(smashes(30, spread), smashes(300, spread), rounds=3)
        growth(f"300 smashes on laminated glass, {where}", many, "30", few)


def page() -> None:
    environment = {**os.environ, "GLASSSHATTER": str(PROGRAM)}
    took = json.loads(subprocess.check_output(["node", HERE / "page.js"], env=environment))
    frame, slow, click = (f"{took[name]:.1f} ms" for name in ["frame", "slowFrame", "click"])
    row("The page: a frame", frame, f"95th percentile: {slow}", "")
    row("The page: click to cracks", click, "", "")
    for name in ["laminated", "phone"]:
        share = took[name] / took["usual"]
        row(
            f"The page of `{name}.toml`, clicked five times",
            f"{took[name]:.0f} frames a second",
            f"the default page: {took['usual']:.0f}",
            f"{share:.2f}× the rate",
        )


def table(headings: list[str], parts: list[Callable[[], None]]) -> None:
    chosen = [part for part in parts if part.__name__ in sys.argv[3:] or not sys.argv[3:]]
    if chosen:
        row(*headings)
        print("|---" * len(headings) + "|")
        for part in chosen:
            part()
        print()


with tempfile.TemporaryDirectory() as scratch:
    os.chdir(scratch)
    table(
        ["Workload", "glassshatter", "Beside", "Result"],
        [jobs, sequence, animations, laminated, tempered, memory, page],
    )
    table(["Workload", "Now", "The last release", "Ratio"], [release, build])
