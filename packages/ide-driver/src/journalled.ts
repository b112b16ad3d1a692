import { isAbsolute, join } from "node:path";
import { VetdiffError } from "@vetdiff/core";
import { type Outside, recordOutsideAction, type TurnPorts } from "@vetdiff/hunk-review";
import { type IdeAction, type Plan, pressAll } from "./actions.js";
import type { Offer } from "./offers.js";
import type { Panel } from "./panel.js";
import { pathWithin } from "./paths.js";
import { poll, timeoutOf } from "./wait.js";

export interface JournalledAction extends IdeAction {
  /** The files whose bytes changed, from the repository's root. */
  changed: string[];
  /** Whether `vetdiff undo` takes it back. */
  journalled: boolean;
  notices: string[];
}

/** How long to wait for writes when the panel names no files, and so none may come. */
const UNSURE_MS = 3_000;

/** Keep and Accept settle what is on disk already. Apply and Save put it there. */
export function writesFiles({ kind, name }: Offer): boolean {
  return kind.startsWith("undo") || /^(apply|save)/i.test(name);
}

/** A file that the panel names, from the repository's root. Null if it is outside, or may be. */
export function repositoryPath(root: string, { folder }: Panel, file: string): string | null {
  if (isAbsolute(file)) return pathWithin(root, file);
  return folder === null || file.startsWith("~/") ? null : pathWithin(root, join(folder, file));
}

/** Carries out a plan as one step of the journal. It fails if a file that should change on disk does not. */
export async function pressAllJournalled(
  ports: TurnPorts,
  panel: Panel,
  plan: Plan,
  action: "apply" | "undo",
  pathOf = (file: string) => repositoryPath(ports.store.root, panel, file),
): Promise<JournalledAction> {
  const notices: string[] = [];
  const done: Offer[] = [];
  const pathsOf = (files: readonly (string | null)[]) =>
    files.flatMap((file) => (file && pathOf(file)) || []);
  const step = await recordOutsideAction(ports, {
    action: action === "undo" ? "reject" : "accept",
    description: `ide ${action}`,
    files: pathsOf(plan.files),
    decided: () => pathsOf(done.length === plan.buttons.length ? plan.files : done.map(({ file }) => file)),
    async run(disk) {
      const hasWritten = async () => (await disk.changes()).paths.length > 0;
      const result = await pressAll(panel, plan, { done, hasWritten });
      const unseen = plan.files.filter((file) => pathOf(file) === null && isAbsolute(file));
      if (!plan.buttons.some(writesFiles)) return result;
      if (unseen.length > 0)
        notices.push(`The journal does not cover what is outside the repository: ${unseen.join(", ")}.`);
      notices.push(...(await waitForWrites(panel, disk, pathsOf(plan.files))));
      return result;
    },
  });
  const { result, changed, recorded } = step;
  return { ...result, changed, journalled: recorded, notices: [...step.notices, ...notices] };
}

/** The IDE saves after its panel has moved on. Two looks must agree, so that no file is caught half written. */
async function waitForWrites(
  { options }: Panel,
  disk: Outside,
  expected: readonly string[],
): Promise<string[]> {
  const timeout = expected.length > 0 ? timeoutOf(options) : Math.min(timeoutOf(options), UNSURE_MS);
  let last = { tree: "", paths: [] as string[] };
  // Some panels give a file's name without its folders.
  const isSameFile = (other: string, path: string) =>
    other === path || (other.endsWith(`/${path}`) && !expected.includes(other));
  const unwritten = () => expected.filter((path) => !last.paths.some((other) => isSameFile(other, path)));
  await poll({ ...options, timeout }, async () => {
    const { tree } = last;
    last = await disk.changes();
    return last.tree === tree && last.paths.length > 0 && unwritten().length === 0;
  });
  if (unwritten().length === 0) return last.paths.length > 0 ? [] : ["No file of this repository changed."];
  const others =
    last.paths.length > 0 ? ` \`vetdiff undo\` takes back what did change: ${last.paths.join(", ")}.` : "";
  const message = `The panel moved on, but ${unwritten().join(", ")} did not change on disk.`;
  throw new VetdiffError("IDE_NO_EFFECT", message, {
    hint: `The editor may hold the change unsaved, or the file was that way already. Look at the IDE.${others}`,
  });
}
