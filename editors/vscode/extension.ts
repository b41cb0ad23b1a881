import * as vscode from "vscode";

const TYPE = "gamehost";

export function activate(context: vscode.ExtensionContext): void {
  context.subscriptions.push(
    vscode.debug.registerDebugConfigurationProvider(TYPE, { resolveDebugConfiguration }),
    vscode.debug.registerDebugAdapterDescriptorFactory(TYPE, { createDebugAdapterDescriptor }),
  );
}

/** With no launch.json, F5 gives empty settings. */
function resolveDebugConfiguration(
  folder: vscode.WorkspaceFolder | undefined,
  settings: vscode.DebugConfiguration,
): vscode.DebugConfiguration {
  if (settings.request) return settings;
  const program = folder ? "${workspaceFolder}" : "${file}";
  return { ...settings, type: TYPE, request: "launch", name: "Debug the game", program };
}

function createDebugAdapterDescriptor(session: vscode.DebugSession): vscode.DebugAdapterExecutable {
  const folder = session.workspaceFolder?.uri;
  const program = vscode.workspace.getConfiguration(TYPE, folder).get<string>("path") || "gamehost";
  return new vscode.DebugAdapterExecutable(program, ["dap"], { cwd: folder?.fsPath });
}
