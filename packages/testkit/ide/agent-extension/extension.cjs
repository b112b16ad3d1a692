// An agent that makes the edits it is told to, so that the workbench shows its own Keep and Undo.
// The tests steer it over HTTP on loopback, since keys and the command palette get lost under load.
const { writeFileSync } = require("node:fs");
const { createServer } = require("node:http");
const { json } = require("node:stream/consumers");
const vscode = require("vscode");

let turn = null;
let held = null;
let release = null;

const orders = {
  /** Says whether the agent was asked: a chat that has only just started may have no model yet. */
  async edit(files) {
    await vscode.lm.selectChatModels({ vendor: "test" });
    turn = { files, asked: false };
    const request = { query: "Edit", mode: "agent", blockOnResponse: true };
    await vscode.commands.executeCommand("workbench.action.chat.open", request);
    return turn.asked;
  },
  /** The next answers do not end until `release`. */
  hold() {
    held = new Promise((resolve) => {
      release = resolve;
    });
  },
  release: () => release(),
  notify: (text) => void vscode.window.showErrorMessage(text, "Yes"),
  command: ([name, ...args]) => vscode.commands.executeCommand(name, ...args).then(() => {}),
  set: ([key, value]) => vscode.workspace.getConfiguration().update(key, value, true),
  terminal: (shellPath) => vscode.window.createTerminal({ shellPath }).show(),
  type: (line) => vscode.window.activeTerminal.sendText(line),
  integrated: () => Boolean(vscode.window.activeTerminal?.shellIntegration),
};

async function answer(_request, _context, stream) {
  for (const [path, text] of Object.entries(turn.files)) {
    const uri = vscode.Uri.joinPath(vscode.workspace.workspaceFolders[0].uri, path);
    stream.textEdit(uri, [vscode.TextEdit.replace(new vscode.Range(0, 0, 1000, 0), text)]);
    stream.textEdit(uri, true);
  }
  turn.asked = true;
  await held;
}

exports.activate = () => {
  const model = { id: "stub", name: "Stub", family: "stub", version: "1", isDefault: true };
  const limits = { maxInputTokens: 1000, maxOutputTokens: 1000 };
  vscode.lm.registerLanguageModelChatProvider("test", {
    provideLanguageModelChatInformation: () => [
      { ...model, ...limits, isUserSelectable: true, capabilities: { toolCalling: true } },
    ],
    provideLanguageModelChatResponse: async () => {},
    provideTokenCount: async () => 1,
  });
  vscode.chat.createChatParticipant("test.agent", answer);
  const server = createServer(async (request, response) => {
    try {
      const { value } = await json(request);
      response.end(JSON.stringify({ result: await orders[request.url.slice(1)](value) }));
    } catch (error) {
      response.end(JSON.stringify({ error: String(error) }));
    }
  });
  server.listen(0, "127.0.0.1", () =>
    writeFileSync(process.env.AGENT_PORT_FILE, `${server.address().port}\n`),
  );
};
