"""Runs the commands and parses the IR in Markdown pages.

usage: check_pages.py SOURCE_DIR PAGE...
docs/building.md says which code blocks are checked, and how.
"""

import os
import re
import subprocess
import sys
import tempfile
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

FENCE = re.compile(
    r"^(?: *<!-- from: (?P<origin>\S+) -->\n)?"
    r"(?P<fence> *```)(?P<language>\w*)\n(?P<text>.*?)^(?P=fence)$",
    re.MULTILINE | re.DOTALL,
)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n", re.MULTILINE)


@dataclass
class Block:
    line: int
    language: str
    text: str
    origin: str | None


def read_blocks(page: Path) -> Iterator[Block]:
    text = page.read_text()
    for match in FENCE.finditer(text):
        line = text.count("\n", 0, match.start("fence")) + 1
        body = textwrap.dedent(match["text"])
        yield Block(line, match["language"], body, match["origin"])


def matches(shown: str, actual: str) -> bool:
    """Compares without white space, so pages may wrap lines; `...` is any text."""
    parts = "".join(shown.split()).split("...")
    pattern = ".*?".join(map(re.escape, parts))
    return re.fullmatch(pattern, "".join(actual.split())) is not None


def run(command: str, folder: Path, stdin: str = "") -> tuple[int, str]:
    result = subprocess.run(
        ["bash", "-o", "pipefail", "-c", command],
        cwd=folder,
        input=stdin,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    return result.returncode, result.stdout


def check_session(text: str, folder: Path) -> Iterator[str]:
    before, *rest = COMMAND.split(text)
    if before.strip():
        yield "a console block must start with '$ '"
    for command, shown in zip(rest[::2], rest[1::2], strict=True):
        status, output = run(command, folder)
        stated = re.search(r"# exits (\d+)$", command)
        if status != (int(stated[1]) if stated else 0):
            yield f"'{command}' exits with {status}:\n{output}"
        elif shown.strip() and not matches(shown, output):
            yield f"'{command}' prints something else:\n{output}"


def check_ir(text: str, folder: Path) -> Iterator[str]:
    if name := re.match(r"// ([\w-]+\.mlir)\n", text):
        (folder / name[1]).write_text(text)
    status, output = run("reshape-opt -o /dev/null", folder, text)
    # The parser reports these last, so a fragment that gets only them has parsed.
    errors = set(re.findall(r"error: (.*)", output))
    is_fragment = not name and errors == {"use of undeclared SSA value name"}
    if status != 0 and not is_fragment:
        yield f"the IR is not valid:\n{output}"


def check_block(block: Block, folder: Path) -> Iterator[str]:
    if block.origin:
        origin = folder / block.origin
        if not origin.is_file():
            yield f"there is no file {block.origin}"
        elif not matches(f"...{block.text}...", origin.read_text()):
            yield f"this is not an excerpt of {block.origin}"
    elif block.language == "console":
        yield from check_session(block.text, folder)
    elif block.language == "python":
        status, output = run("utils/python -", folder, block.text)
        if status != 0:
            yield f"the code fails:\n{output}"
    elif block.language == "mlir":
        yield from check_ir(block.text, folder)


def check_links(page: Path) -> Iterator[str]:
    prose = re.sub(r"`[^`]*`", "", FENCE.sub("", page.read_text()))
    for target in re.findall(r"\]\(([^):#]+)(?:#[^)]*)?\)", prose):
        if not (page.parent / target).exists():
            yield f"{page}: error: the link to {target} is broken"


def check_page(page: Path, source: Path) -> Iterator[str]:
    yield from check_links(page)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for entry in ("examples", "include", "lib", "transform-scripts", "utils"):
            (folder / entry).symlink_to(source / entry)
        (folder / "build").symlink_to(os.environ["MLIR_RESHAPE_BUILD_DIR"])
        for block in read_blocks(page):
            for fault in check_block(block, folder):
                yield f"{page}:{block.line}: error: {fault}"


def main() -> int:
    source, *pages = (Path(argument).resolve() for argument in sys.argv[1:])
    faults = [fault for page in pages for fault in check_page(page, source)]
    for fault in faults:
        print(fault)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
