import { accessSync, constants, statSync } from "node:fs";
import path from "node:path";

const BINARY_NAME = process.platform === "win32" ? "foldlint.exe" : "foldlint";

function isExecutableFile(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}

/** Finds the binary in the environment of the Python `interpreter`, or else in `searchPath`. */
export function findBinary(interpreter: string | undefined, searchPath: string): string | undefined {
  // A conda environment on Windows has its interpreter at the top and its programs in `Scripts`.
  const environmentDirectories = interpreter
    ? [path.dirname(interpreter), path.join(path.dirname(interpreter), "Scripts")]
    : [];
  return [...environmentDirectories, ...searchPath.split(path.delimiter)]
    .filter((directory) => path.isAbsolute(directory))
    .map((directory) => path.join(directory, BINARY_NAME))
    .find(isExecutableFile);
}
