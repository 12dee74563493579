"""Times glassshatter beside its peers and prints a Markdown table. Run it through benches/run."""

import json
import os
import random
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROUNDS = 7
HERE = Path(__file__).resolve().parent
PROGRAM, RELEASE = (Path(path).resolve() for path in sys.argv[1:3])
SMASH = HERE / "smash.toml"
LINES = "--look plain --hide frame,floor,glint,impact"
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


def row(
    workload: str, our_result: object, other: str, outcome: str, target: str, is_met: bool
) -> None:
    cells = [workload, our_result, other, outcome, target, "yes" if is_met else "**no**"]
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def versus(
    workload: str, job: Job, name: str, peer: Job, least: float, is_size_held: bool = True
) -> None:
    ratio = peer.seconds / job.seconds
    is_met = ratio >= least and (job.megabytes <= peer.megabytes or not is_size_held)
    row(
        workload,
        job,
        f"{name}: {peer}",
        f"{ratio:.1f}× as fast",
        f"{least}×" + ", no larger" * is_size_held,
        is_met,
    )


def at_most(workload: str, job: Job, name: str, other: Job, most: float) -> None:
    cost = job.seconds / other.seconds
    row(
        workload, job, f"{name}: {other}", f"{cost:.2f}× the time", f"at most {most}×", cost <= most
    )


def sequence() -> None:
    ours("states.jsonl", FULL).run()
    with open("states.jsonl") as states:
        shards = [len(json.loads(line)["shards"]) for line in states]
    old_scene = RELEASE.parents[2] / "benches/smash.toml"
    lines, released, alone, tuned, plain = race(
        ours("lines", f"{FULL} {LINES}"),
        Job("old", RELEASE, "render", old_scene, *f"-q -j2 -o old {FULL} {LINES}".split()),
        ours("alone", f"{FULL} {LINES}", jobs=1),
        cairo("tuned"),
        cairo("plain"),
    )
    versus(
        f"PNG sequence, {len(shards)} frames, {shards[6]} to {shards[-1]} shards",
        lines,
        "tuned pycairo",
        tuned,
        round(tuned.seconds / released.seconds, 1),
    )
    versus("The same", lines, "pycairo's own writer", plain, 10)
    versus("The same, `-j 2`", lines, "`-j 1`", alone, 1.6, is_size_held=False)


def animations() -> None:
    ours("half", f"{HALF} {LINES}").run()
    subprocess.run(
        "ffmpeg -v error -i half/frame_%04d.png -f rawvideo -pix_fmt gray half.raw".split(),
        check=True,
    )
    apng, peer = race(ours("ours.apng", f"{HALF} {LINES}"), ffmpeg("peer.apng", "-plays 0"))
    versus("Animated PNG", apng, "ffmpeg", peer, 5)
    gif, peer, smallest = race(
        ours("ours.gif", f"{HALF} {LINES}"),
        ffmpeg("peer.gif", "-vf split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=none"),
        Job("smallest.gif", "gifsicle", "-w", "-j2", "-O3", "ours.gif", "-o", "smallest.gif"),
    )
    versus("GIF", gif, "ffmpeg", peer, 3, is_size_held=False)
    excess = gif.megabytes / smallest.megabytes - 1
    row(
        "The same",
        gif,
        f"gifsicle -O3: {smallest}",
        f"{excess:+.1%} in size",
        "within 5%",
        excess <= 0.05,
    )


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
        growth = long / short - 1
        is_met = short < 100 and growth <= 0.2
        row(
            f"Peak memory, {name}",
            f"{short:.0f} MB",
            f"1,200 frames: {long:.0f} MB",
            f"{growth:+.0%}",
            "100 MB; within 20%",
            is_met,
        )


def tempered() -> None:
    flags = "--variant tempered --duration 4 --set tempered.fragment_size="
    few, many = race(
        *(
            ours(f"cells{count}", f"{FULL} {LINES} {flags}{(3.6 / count) ** 0.5}", scene=None)
            for count in [5000, 50000]
        )
    )
    at_most("Tempered, 50,000 shards", many, "5,000 shards", few, 15)


def beside_release(workload: str, most: float, output: str, words: str) -> None:
    """Each program takes a scene from its own tree, which `{root}` in `words` stands for."""
    jobs = []
    for program, path in [(PROGRAM, output), (RELEASE, f"release-{output}")]:
        arguments = [word.format(root=program.parents[2]) for word in words.split()]
        jobs.append(Job(path, program, *arguments, "-q", "-j2", "-o", path))
    now, before = race(*jobs)
    at_most(workload, now, "the release", before, most)


def many_hits(count: int, variant: str, strength: str, spread: float) -> Path:
    chance, scene = random.Random(1), Path(f"{count}-hits.toml")
    places = ([0.5 + spread * chance.uniform(-0.5, 0.5) for _ in "uv"] for _ in range(count))
    hits = (
        f"[[hit]]\ntime = {step / 20}\nat = {at}\nstrength = '{strength}'"
        for step, at in enumerate(places)
    )
    scene.write_text("\n".join([f"variant = '{variant}'", *hits]))
    return scene


def release() -> None:
    smash = "render --strength smash --duration 2.6"
    beside_release("A 1080p smash", 1.15, "smash", f"{smash} {FULL}")
    beside_release("Nine yaws as a GIF", 1, "sheet.gif", "sheet --duration 2.6")
    for name, duration in [("slide", 2.6), ("laminated", 2.4)]:
        words = f"render {{root}}/scenes/{name}.toml --duration {duration} {FULL}"
        beside_release(f"`scenes/{name}.toml` at 1080p", 0.85, name, words)
    bullets = many_hits(300, "radial", "bullet", 0.9)
    inspections = (
        Job(None, program, "inspect", bullets, "--at", "end", "-q", "-j2")
        for program in [PROGRAM, RELEASE]
    )
    now, before = race(*inspections, rounds=3)
    at_most("300 bullets through `inspect`", now, "the release", before, 0.4)
    beside_release("A smash to `.html`", 0.7, "smash.html", smash)


def build() -> None:
    seconds: list[float] = []
    for program in [PROGRAM, RELEASE]:
        used = processor_seconds()
        folder = Path(f"build{len(seconds)}").resolve()
        command = ["cargo", "build", "--release", "--locked", "--quiet", "--target-dir", folder]
        subprocess.run(list(map(str, command)), cwd=program.parents[2], check=True)
        seconds.append(processor_seconds() - used)
    now, before = seconds
    outcome = f"{now / before:.2f}× the time"
    beside = f"the release: {before:.0f} s"
    row("A first build", f"{now:.0f} s of CPU", beside, outcome, "at most 1×", now <= before)


def smashes(count: int, spread: float) -> Job:
    scene = many_hits(count, "laminated", "smash", spread)
    return ours(f"{count}-smashes.png", "--at end", scene=scene)


def laminated() -> None:
    for where, spread in [("all over", 0.9), ("on one spot", 0.0)]:
        few, many = race(smashes(30, spread), smashes(300, spread), rounds=3)
        at_most(f"300 smashes on laminated glass, {where}", many, "30", few, 15)


def page() -> None:
    environment = {**os.environ, "GLASSSHATTER": str(PROGRAM)}
    took = json.loads(subprocess.check_output(["node", HERE / "page.js"], env=environment))
    frame, slow, click = (f"{took[name]:.1f} ms" for name in ["frame", "slowFrame", "click"])
    row("The page: a frame", frame, f"95th percentile: {slow}", "", "8 ms", took["frame"] < 8)
    row("The page: click to cracks", click, "", "", "50 ms", took["click"] < 50)
    for name in ["laminated", "phone"]:
        share = took[name] / took["usual"]
        row(
            f"The page of `{name}.toml`, clicked five times",
            f"{took[name]:.0f} frames a second",
            f"the default page: {took['usual']:.0f}",
            f"{share:.2f}× the rate",
            "at least 0.5×",
            share >= 0.5,
        )


with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    print("| Workload | glassshatter | Beside | Result | Target | Met |\n|---|---|---|---|---|---|")
    for part in [release, sequence, laminated, animations, memory, tempered, page, build]:
        if part.__name__ in sys.argv[3:] or not sys.argv[3:]:
            part()
