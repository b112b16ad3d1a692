/** Where an IDE keeps things. Selectors are CSS. A name is a button's whole label, in any case. */
export interface IdeProfile {
  /** Something that only a window of the IDE has. */
  window: string[];
  /** The agent's panel. */
  panel: string[];
  /** Parts of the address of a frame, or of the webview around it, that is the panel as a whole. */
  frames: string[];
  /** What is in the panel while the agent is still working. */
  busy: string[];
  /** What to press to show the list of edited files, while that is hidden. */
  expand: string[];
  /** One file's row or card. */
  item: string[];
  /** Within it, what names the file: by `data-path`, `aria-label`, `title` or its text. */
  path: string[];
  button: string[];
  /** Buttons that show only under the pointer. */
  hoverButton: string[];
  /** Names of the buttons for one file, and of those for all. */
  apply: string[];
  applyAll: string[];
  undo: string[];
  undoAll: string[];
  /** What takes back a message. The last one is pressed, when there is no other way to undo. */
  undoLast: string[];
  dialog: string[];
  /** How the dialog that an undo opens may begin, after any "This will" or "Do you want to". No other is answered. */
  question: string[];
  /** The names that answer it with yes. */
  confirm: string[];
  /** An element with the xterm.js terminal as its property `xterm`. */
  terminal: string[];
  /** The rows of text to read when there is none. */
  terminalRows: string[];
}

// With its object, since "Undo failed. Delete the file?" and "Revert commit?" are other questions.
const UNDO_QUESTIONS = ["Undo", "Reject", "Revert"].flatMap((verb) => [
  `${verb}?`,
  `Confirm ${verb}`,
  ...["", "all ", "the ", "this ", "these ", "last "].flatMap((which) => [
    `${verb} ${which}edit`,
    `${verb} ${which}change`,
  ]),
]);

const GENERIC: IdeProfile = {
  window: [".monaco-workbench", ".xterm-screen"],
  panel: [],
  frames: [],
  busy: ['[aria-busy="true"]'],
  expand: [],
  item: [],
  path: ["[data-path]"],
  button: ["button", '[role="button"]'],
  hoverButton: [],
  apply: ["Apply", "Save", "Save to File", "Keep", "Accept"],
  applyAll: ["Apply all", "Keep all", "Accept all"],
  undo: ["Undo", "Reject"],
  undoAll: ["Undo all", "Reject all"],
  undoLast: ['[data-lucide="undo2"]', '[data-lucide="undo-2"]'],
  // The workbench gives that role to its notifications and its find boxes too.
  dialog: [
    ".monaco-dialog-box",
    '[role="dialog"]:not(.monaco-list-row, .monaco-editor *)',
    '[role="alertdialog"]',
  ],
  question: UNDO_QUESTIONS,
  confirm: ["Yes", "Confirm", "Undo", "Revert"],
  terminal: [".terminal-wrapper.active", ".terminal-wrapper"],
  terminalRows: [".xterm-accessibility-tree", ".xterm-accessibility", ".xterm-screen .xterm-rows"],
};

const VSCODE_ROW = ".chat-editing-session-list .monaco-list-row";

/** In the order in which they are tried: the forks first, since they may keep VS Code's own chat too. */
export const PROFILES: Record<IdeName, IdeProfile> = {
  antigravity: {
    ...GENERIC,
    panel: [".antigravity-agent-side-panel"],
    frames: ["cascade-panel.html"],
    button: [...GENERIC.button, ".bg-ide-button-background", "span.cursor-pointer"],
    undoLast: ['[role="button"][data-tooltip-id^="undo-tooltip-"]', ...GENERIC.undoLast],
  },
  cursor: {
    ...GENERIC,
    panel: [".composer-bar"],
    item: [".composer-edit-file-review-wrapper"],
    button: [...GENERIC.button, ".anysphere-button", ".anysphere-secondary-button", ".anysphere-text-button"],
  },
  vscode: {
    ...GENERIC,
    panel: [".interactive-session"],
    busy: [".chat-response-loading", ".chat-execute-toolbar .codicon-stop-circle"],
    expand: ['.working-set-title [role="button"]:has(.codicon-chevron-right)'],
    item: [VSCODE_ROW],
    path: [".monaco-icon-label"],
    // The conversation above has buttons of the same names, which answer other questions.
    button: ['.chat-editing-session [role="button"]'],
    hoverButton: [`${VSCODE_ROW} [role="button"]`],
    applyAll: ["Keep All Edits"],
    // "Undo All Edits" asks first, and on the desktop in a native dialog, which is out of reach.
    undoAll: [],
    dialog: [".monaco-dialog-box"],
  },
  generic: GENERIC,
};

export type IdeName = "antigravity" | "cursor" | "vscode" | "generic";

/** Lists that replace those of a profile. */
export type IdeOverrides = { [Name in IdeName]?: Partial<IdeProfile> };
