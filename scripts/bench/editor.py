"""Measures the language server's latency after an edit, against a cold check of the repository."""

import argparse
import json
import random
import statistics
import subprocess
import time
from pathlib import Path
from typing import Any

from .measure import Job, measure

EDITS_PER_FILE = 3


class Client:
    """A language client for one server process."""

    def __init__(self, binary: Path, root: Path) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen([binary, "server"], cwd=root, stdin=pipe, stdout=pipe)
        self.request("initialize", {"rootUri": root.as_uri(), "capabilities": {}})
        self.notify("initialized", {})

    def notify(self, method: str, params: object, **fields: object) -> None:
        assert self.process.stdin
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **fields}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self.process.stdin.flush()

    def receive(self) -> dict[str, Any]:
        assert self.process.stdout
        length = int(self.process.stdout.readline().partition(b":")[2])
        self.process.stdout.readline()
        return json.loads(self.process.stdout.read(length))

    def request(self, method: str, params: object = None) -> None:
        self.notify(method, params, id=method)
        while self.receive().get("id") != method:
            pass

    def wait_for_diagnostics(self, uri: str, version: int) -> None:
        params: dict[str, Any] = {}
        while (params.get("uri"), params.get("version")) != (uri, version):
            params = self.receive().get("params", {})

    def stop(self) -> None:
        self.request("shutdown")
        self.notify("exit", None)
        self.process.wait()


def measure_edit_latency(client: Client, path: Path) -> float:
    """The median number of seconds from inserting a statement in `path` to its diagnostics."""
    uri, text = path.as_uri(), path.read_text(errors="replace")
    item = {"uri": uri, "languageId": "python", "version": 0, "text": text}
    client.notify("textDocument/didOpen", {"textDocument": item})
    client.request("foldlint/synchronize")
    position = {"line": text.count("\n") + 1, "character": 0}
    latencies = []
    for version in range(1, EDITS_PER_FILE + 1):
        change = {"range": {"start": position, "end": position}, "text": f"\nedit = {version}"}
        params = {"textDocument": {"uri": uri, "version": version}, "contentChanges": [change]}
        start = time.perf_counter()
        client.notify("textDocument/didChange", params)
        client.wait_for_diagnostics(uri, version)
        latencies.append(time.perf_counter() - start)
    client.notify("textDocument/didClose", {"textDocument": {"uri": uri}})
    return statistics.median(latencies)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m scripts.bench.editor", description=__doc__)
    parser.add_argument("binary", type=Path, help="a release build of foldlint")
    parser.add_argument("repository", type=Path)
    parser.add_argument("--files", type=int, default=20, help="the size of each sample")
    args = parser.parse_args()
    binary, root = args.binary.resolve(), args.repository.resolve()

    command = [binary, "check", "--format", "json"]
    cold_seconds = measure(Job(command, exits=(0, 1, 2)), root, seconds=60).wall
    output = json.loads(subprocess.run(command, check=False, cwd=root, capture_output=True).stdout)
    entry_points = {root / score["entry_point"] for score in output["scores"]}
    populations = {
        "Any Python file": sorted(root.rglob("*.py")),
        "Script with a score": sorted(path for path in entry_points if path.suffix == ".py"),
    }
    client = Client(binary, root)
    print(f"A cold check takes {cold_seconds * 1000:.0f} ms. Edit latency as a fraction of that:\n")
    print("| Edited file | Files | Median | Maximum | Slowest file |\n|---|---|---|---|---|")
    for name, paths in populations.items():
        sample = random.Random(0).sample(paths, min(args.files, len(paths)))
        ratios = {path: measure_edit_latency(client, path) / cold_seconds for path in sample}
        if ratios:
            median, slowest = (
                statistics.median(ratios.values()),
                max(ratios, key=ratios.__getitem__),
            )
            cells = f"{median:.3f} | {ratios[slowest]:.3f} | {slowest.relative_to(root)}"
            print(f"| {name} | {len(ratios)} | {cells} |")
    client.stop()


if __name__ == "__main__":
    main()
