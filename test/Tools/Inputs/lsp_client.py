"""Opens a file in a language server, as an editor does, and prints the replies.

usage: lsp_client.py SERVER FILE WORD OLD NEW
Hovers over the first WORD in FILE, replaces OLD with NEW, and then asks for
completion as if the file had been typed up to the end of WORD.
"""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any


class Client:
    def __init__(self, server: str) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(server, stdin=pipe, stdout=pipe)
        assert self.process.stdin and self.process.stdout
        self.requests = self.process.stdin
        self.replies = self.process.stdout

    def send(self, method: str, params: object, **more: object) -> None:
        message = {"jsonrpc": "2.0", "method": method, "params": params, **more}
        body = json.dumps(message).encode()
        self.requests.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.requests.flush()

    def receive(self) -> Any:
        length = int(self.replies.readline().removeprefix(b"Content-Length:"))
        self.replies.readline()
        return json.loads(self.replies.read(length))

    def request(self, method: str, params: object) -> Any:
        self.send(method, params, id=method)
        return self.receive()["result"]

    def print_diagnostics(self) -> None:
        diagnostics = self.receive()["params"]["diagnostics"]
        print(len(diagnostics), "diagnostics")
        for diagnostic in diagnostics:
            line = diagnostic["range"]["start"]["line"] + 1
            print(f"line {line}: {diagnostic['message']}")


def end_of(text: str) -> dict[str, int]:
    lines = text.split("\n")
    return {"line": len(lines) - 1, "character": len(lines[-1])}


def main(server: str, file: str, word: str, old: str, new: str) -> int:
    text = Path(file).read_text()
    document: dict[str, object] = {"uri": Path(file).resolve().as_uri()}
    typed = text[: text.index(word) + len(word)]
    cursor = {"textDocument": document, "position": end_of(typed)}
    client = Client(server)
    client.request("initialize", {"capabilities": {}})

    def edit(version: int, changed: str) -> None:
        change = {
            "textDocument": document | {"version": version},
            "contentChanges": [{"text": changed}],
        }
        client.send("textDocument/didChange", change)
        client.print_diagnostics()

    opened = {**document, "languageId": "mlir", "version": 1, "text": text}
    client.send("textDocument/didOpen", {"textDocument": opened})
    client.print_diagnostics()
    print("hover:", client.request("textDocument/hover", cursor)["contents"]["value"])

    edit(2, text.replace(old, new))

    edit(3, typed)
    items = client.request("textDocument/completion", cursor)["items"]
    for label in sorted(item["label"] for item in items):
        print("completion:", label)

    client.request("shutdown", None)
    client.send("exit", None)
    return client.process.wait()


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
