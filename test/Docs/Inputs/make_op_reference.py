"""Prints docs/ops.md, with all below its marker made from the ODS of the ops.

usage: make_op_reference.py PAGE < RECORDS.json
If ops/NAME.mlir exists, the snippet in the op's description is run on it, and
the page shows the outcome. A line `// %t = OP_NAME` there binds a handle.
"""

import json
import re
import subprocess
import sys
import tempfile
import textwrap
from pathlib import Path
from typing import Any

Record = dict[str, Any]
MARKER = "<!-- The rest is generated: see test/Docs/op-reference.test. -->\n"
HANDLE = re.compile(r"// (%\w+) = ([\w.]+)\n")
FILES = ["ReshapeTransformOps.td", "GraphOps.td", "TileOps.td", "LoweringOps.td"]
VALUES = {"mapping": "[...]", "cpu": '"NAME"'}
ANY_OP = "!transform.any_op"


def name_of(op: Record) -> str:
    return str(op["opName"]).removeprefix("reshape.")


def syntax(op: Record) -> str:
    """The assembly format without its types, with optional parts in brackets."""
    roles = "[ROLE = $size]..."
    if name_of(op) == "tile_and_fuse":
        roles = f"[producers $producers] [consumers $consumers] {roles}"
    clauses = re.sub(r"custom<Clauses>.*", roles, op["assemblyFormat"])
    clauses = clauses.split("attr-dict")[0]
    clauses = re.sub(r"custom<Split>\(.*?\)", "dim = $dim sizes = $sizes", clauses)
    clauses = re.sub(r"custom<\w+>\(\$(\w+).*?\)", r"[\1 = $\1]", clauses)
    clauses = re.sub(r"\((.*?)\^\)\?", r"[\1]", clauses).replace("`", "")
    arguments = op["arguments"]["args"]
    units = ", ".join(
        name if kind["def"] == "UnitAttr" else f"{name} = {VALUES.get(name, 'N')}"
        for kind, name in arguments
        if f"${name}" not in op["assemblyFormat"]
    )
    flags = [f"[{{{units}}}]"] if units else []
    results = ", ".join(f"%{name}" for _, name in op["results"]["args"])
    head = [results, "="] if results else []
    return " ".join([*head, f"transform.{op['opName']}", *clauses.split(), *flags])


def schedule(handles: list[tuple[str, str]], snippet: str) -> str:
    matches = "".join(
        f'{handle} = transform.structured.match ops{{["{name}"]}} in %root'
        f" : ({ANY_OP}) -> {ANY_OP}\n"
        for handle, name in handles
    )
    return (
        "module attributes {transform.with_named_sequence} {\n"
        "transform.named_sequence "
        f"@__transform_main(%root: {ANY_OP} {{transform.readonly}}) {{\n"
        f"{matches}{snippet}transform.yield\n}}\n}}\n"
    )


def run(folder: str, *command: str) -> subprocess.CompletedProcess[str]:
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if result.returncode != 0:
        sys.exit(f"{command[0]} failed:\n{result.stdout}{result.stderr}")
    return result


def example(source: str, snippet: str) -> str:
    handles = HANDLE.findall(source)
    shown = re.sub(r"^//.*\n", "", source, flags=re.MULTILINE)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "payload.mlir").write_text(shown)
        Path(folder, "original.mlir").write_text(source)
        Path(folder, "script.mlir").write_text(schedule(handles, snippet))
        run(folder, "reshape-check", "original.mlir", "--script", "script.mlir")
        result = run(
            folder,
            "reshape-opt",
            "payload.mlir",
            "--transform-preload-library=transform-library-paths=script.mlir",
            "--transform-interpreter",
            "--mlir-print-op-on-diagnostic=false",
            "--mlir-print-local-scope",
        )
    bound = " and ".join(f"`{handle}` on the `{name}`" for handle, name in handles)
    text = f"With {bound} of\n\n```mlir\n{shown}```\n\n"
    if remarks := re.findall(r"^payload\.mlir:.*\n", result.stderr, re.MULTILINE):
        return f"{text}it reports\n\n```text\n{''.join(remarks)}```\n"
    function = "".join(result.stdout.strip().splitlines(keepends=True)[1:-1])
    function = function.replace(" \n", "\n")
    return f"{text}it gives\n\n```mlir\n{textwrap.dedent(function)}```\n"


def section(op: Record) -> str:
    description = textwrap.dedent(op["description"]).strip()
    prose, snippet, modes = re.split(r"```\w*\n", description)
    modes = modes.replace("#### Return modes\n\n", "**Return modes.** ").strip()
    text = f"## {name_of(op)}\n\n```text\n{syntax(op)}\n```\n\n{prose}{modes}\n\n"
    text += f"```mlir\n{snippet}```\n"
    payload = Path(__file__).parent / "ops" / f"{name_of(op)}.mlir"
    if payload.exists():
        text += "\n" + example(payload.read_text(), snippet)
    return text


def get_place(op: Record) -> tuple[int, int]:
    file, _, line = op["!locs"][0].rpartition(":")
    return FILES.index(Path(file).name), int(line)


def main(page: str) -> None:
    records = json.load(sys.stdin)
    ops = [records[name] for name in records["!instanceof"]["Reshape_Op"]]
    ops.sort(key=get_place)

    introduction, marker, _ = Path(page).read_text().partition(MARKER)
    print(f"{introduction}{marker}\n| Op | Job |\n|---|---|")
    for op in ops:
        print(f"| [`{name_of(op)}`](#{name_of(op)}) | {op['summary']} |")
    for op in ops:
        print(f"\n{section(op)}", end="")


if __name__ == "__main__":
    main(*sys.argv[1:])
