"""Runs what each timed pipeline wrote beside its input, in reshape-check."""

import re
from collections.abc import Iterator
from pathlib import Path

from .report import Table
from .workbench import Job, Workbench

VERDICTS = SAME, DIFFERENT, NO_VERDICT = "same", "different", "no verdict"
PRINTED_FUNCTION = re.compile(r"^  func\.func @(\w+)(.*?)^  }", re.M | re.S)

Verdict = tuple[str, str]


def compare(bench: Workbench, job: Job, output: Path, seconds: int) -> Verdict:
    """Of the copies that came out alike, one stands for all."""
    selections: list[list[str]] = [[]]
    if job.holds_copies:
        names = {body: f for f, body in PRINTED_FUNCTION.findall(output.read_text())}
        selections = [[f"--entry={name}"] for name in names.values()] or selections
    for selection in selections:
        flags = [*selection, f"--timeout={seconds}", "--"]
        done = bench.run("reshape-check", *flags, job.payload, output)
        if done.returncode == 1:
            return DIFFERENT, re.findall(r".*different: .*", done.stdout)[0]
        if done.returncode != 0:
            return NO_VERDICT, done.stderr.strip().rpartition("no verdict: ")[2]
    return SAME, ""


def judge_jobs(bench: Workbench, jobs: list[Job], seconds: int) -> Iterator[Verdict]:
    """The jobs share their payload."""
    known: dict[str, Verdict] = {}
    unfit_input = None
    for number, job in enumerate(jobs):
        if unfit_input:
            yield unfit_input
            continue
        bench.progress(f"outputs: {job.payload.stem}, {number + 1} of {len(jobs)}")
        output = bench.transform(job, f"{job.payload.stem}-output-{number}")
        text = output.read_text()
        if text not in known:
            known[text] = compare(bench, job, output, seconds)
        kind, cause = known[text]
        if kind == NO_VERDICT and "BEFORE" in cause and "AFTER" not in cause:
            unfit_input = kind, cause
        yield kind, cause


def check(bench: Workbench, timed: dict[str, list[Job]], seconds: int) -> Table:
    table = Table(
        "Outputs",
        "The verdicts of reshape-check on the output of each timed pipeline, the "
        f"peers' too, with {seconds} s for each compilation or run.",
    )
    for section, jobs in timed.items():
        counts = dict.fromkeys(VERDICTS, 0)
        for payload in dict.fromkeys(job.payload for job in jobs):
            own = [job for job in jobs if job.payload == payload]
            verdicts = judge_jobs(bench, own, seconds)
            for job, (kind, cause) in zip(own, verdicts, strict=True):
                counts[kind] += 1
                note = f"{payload.stem}: {cause}"
                if kind == DIFFERENT:
                    table.faults.append(f"{note}, from '{job.pipeline}'")
                elif kind == NO_VERDICT and note not in table.notes:
                    table.notes.append(note)
        if jobs:
            table.rows.append({"section": section, **counts})
    return table
