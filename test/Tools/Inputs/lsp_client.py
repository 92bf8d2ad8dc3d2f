"""Opens a file in a language server, as an editor does, and prints the replies.

usage: lsp_client.py SERVER FILE
Completion is requested in the name of the first transform.reshape op in FILE.
"""

import json
import subprocess
import sys
from pathlib import Path

server = subprocess.Popen(sys.argv[1], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
path = Path(sys.argv[2]).resolve()
text = path.read_text()
document = {"uri": path.as_uri()}


def send(**message):
    body = json.dumps({"jsonrpc": "2.0", **message}).encode()
    server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
    server.stdin.flush()


def receive():
    length = int(server.stdout.readline().removeprefix(b"Content-Length:"))
    server.stdout.readline()
    return json.loads(server.stdout.read(length))


def request(method, params):
    send(id=method, method=method, params=params)
    return receive()["result"]


request("initialize", {"processId": None, "rootUri": None, "capabilities": {}})

opened = {**document, "languageId": "mlir", "version": 1, "text": text}
send(method="textDocument/didOpen", params={"textDocument": opened})
diagnostics = receive()["params"]["diagnostics"]
print(len(diagnostics), "diagnostics")
for diagnostic in diagnostics:
    print(f"line {diagnostic['range']['start']['line'] + 1}: {diagnostic['message']}")

before = text[: text.index("transform.reshape.") + len("transform.")].split("\n")
position = {"line": len(before) - 1, "character": len(before[-1])}
completions = request(
    "textDocument/completion", {"textDocument": document, "position": position}
)
for label in sorted(item["label"] for item in completions["items"]):
    print("completion:", label)

request("shutdown", None)
send(method="exit")
sys.exit(server.wait())
