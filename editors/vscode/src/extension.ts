import path from "node:path";

import { PythonExtension } from "@vscode/python-extension";
import * as vscode from "vscode";
import { LanguageClient, type Position } from "vscode-languageclient/node";

import { findBinary } from "./binary.ts";

const DOCUMENT_SELECTOR = [
  ...["python", "yaml", "json"].flatMap((language) =>
    ["file", "untitled"].map((scheme) => ({ scheme, language })),
  ),
  // Other extensions give these files their own languages.
  { scheme: "file", pattern: "**/{*.qmd,dvc.yaml,foldlint.toml,.foldlint.toml,pyproject.toml}" },
  { scheme: "vscode-notebook-cell", language: "python" },
];

let client: LanguageClient | undefined;
/** Restarts run in sequence, so that there is never more than one server. */
let lastRestart: Promise<void> = Promise.resolve();

async function resolveBinary(python: PythonExtension | undefined): Promise<string | undefined> {
  const workspaceUri = vscode.workspace.workspaceFolders?.[0]?.uri;
  const configuredPath = vscode.workspace.getConfiguration("foldlint").get<string>("path");
  if (configuredPath) {
    return path.resolve(workspaceUri?.fsPath ?? "", configuredPath);
  }
  const environment = await python?.environments.resolveEnvironment(
    python.environments.getActiveEnvironmentPath(workspaceUri),
  );
  return findBinary(environment?.executable.uri?.fsPath, process.env["PATH"] ?? "");
}

async function stopServer(): Promise<void> {
  const runningClient = client;
  client = undefined;
  // This fails if the server has already exited.
  await runningClient?.dispose().catch(() => undefined);
}

async function restartServer(
  python: PythonExtension | undefined,
  outputChannel: vscode.LogOutputChannel,
): Promise<void> {
  await stopServer();
  const command = await resolveBinary(python);
  if (command === undefined) {
    void vscode.window.showErrorMessage(
      "foldlint was not found in the selected Python environment or on the PATH. " +
        "Install it and run 'foldlint: Restart server', or set foldlint.path.",
    );
    return;
  }
  outputChannel.info(`Starting ${command}`);
  client = new LanguageClient(
    "foldlint",
    { command, args: ["server"] },
    {
      documentSelector: DOCUMENT_SELECTOR,
      initializationOptions: { promptsForReason: true },
      outputChannel,
    },
  );
  await client.start();
}

/** Completes the ignore comment that a code action has inserted. */
async function enterIgnoreReason(uri: string, { line, character }: Position): Promise<void> {
  const reason = await vscode.window.showInputBox({ prompt: "Why does this finding do no harm?" });
  if (reason) {
    const edit = new vscode.WorkspaceEdit();
    edit.insert(vscode.Uri.parse(uri), new vscode.Position(line, character), reason);
    await vscode.workspace.applyEdit(edit);
  }
}

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const outputChannel = vscode.window.createOutputChannel("foldlint", { log: true });
  // The Python extension is optional.
  const python = await PythonExtension.api().catch(() => undefined);
  const queueRestart = (): Promise<void> =>
    (lastRestart = lastRestart
      .then(() => restartServer(python, outputChannel))
      .catch((error: unknown) => outputChannel.error(String(error))));

  context.subscriptions.push(
    outputChannel,
    vscode.commands.registerCommand("foldlint.restart", queueRestart),
    vscode.commands.registerCommand("foldlint.enterIgnoreReason", enterIgnoreReason),
    vscode.workspace.onDidChangeConfiguration((event) => {
      if (event.affectsConfiguration("foldlint.path")) {
        void queueRestart();
      }
    }),
  );
  if (python) {
    context.subscriptions.push(python.environments.onDidChangeActiveEnvironmentPath(queueRestart));
  }
  await queueRestart();
}

export async function deactivate(): Promise<void> {
  await lastRestart;
  await stopServer();
}
