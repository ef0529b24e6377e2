import assert from "node:assert/strict";
import { mkdirSync, mkdtempDisposableSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { test } from "node:test";

import { findBinary } from "./binary.ts";

test("the Python environment has priority over the PATH", { skip: process.platform === "win32" }, () => {
  using root = mkdtempDisposableSync(path.join(tmpdir(), "foldlint-"));
  const createBinary = (directory: string, mode: number): string => {
    const file = path.join(root.path, directory, "foldlint");
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, "", { mode });
    return file;
  };
  const inEnvironment = createBinary("venv/bin", 0o755);
  const onPath = createBinary("global", 0o755);
  const notExecutable = createBinary("data", 0o644);
  const searchPath = [notExecutable, onPath].map((file) => path.dirname(file)).join(path.delimiter);

  assert.equal(findBinary(path.join(root.path, "venv/bin/python"), searchPath), inEnvironment);
  assert.equal(findBinary(path.join(root.path, "other/bin/python"), searchPath), onPath);
  assert.equal(findBinary(undefined, searchPath), onPath);
  assert.equal(findBinary(undefined, ""), undefined);
});
