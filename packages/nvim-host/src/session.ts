import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { VetdiffError } from "@vetdiff/core";
import * as turns from "@vetdiff/hunk-review";
import { type ProjectOptions, withTurn } from "@vetdiff/sdk";
import type { IssueTracker } from "./issues.js";
import { decodePath, encodePath, type Reply, type Request } from "./protocol.js";
import { stage } from "./stage.js";
import { viewOf } from "./view.js";
import type { Watcher } from "./watcher.js";

type Ports = turns.TurnPorts;
type Of<Op> = Extract<Request, { op: Op }>;

/** Carries out one Neovim's requests. All that must survive is in the turn's records, not here. */
export class Session {
  /** Whether this Neovim has opened or shown the turn. If not, it cannot say who edited since the turn's end. */
  private attended: boolean;

  constructor(
    private readonly project: ProjectOptions,
    private readonly issues: IssueTracker,
    private readonly watcher: Watcher,
    private readonly options: { checks: boolean; attended: boolean },
  ) {
    this.attended = options.attended;
  }

  handle(request: Request): Promise<Reply> {
    return withTurn(this.project, (ports) => {
      this.watcher.watchRecords(join(ports.store.dir, "turn", "state.json"));
      return this.route(ports, request);
    });
  }

  private async route(ports: Ports, request: Request): Promise<Reply> {
    switch (request.op) {
      case "leave":
        return this.leave(ports, request);
      case "snapshot": {
        const { notices } = await this.snapshot(ports, request.force);
        return {
          notices: notices.map((text) =>
            text.replace("`vetdiff snapshot --force`", ":AgentReview! snapshot"),
          ),
        };
      }
      case "probe": {
        const { turn, pending } = await turns.turnStatus(ports);
        if (!turn) return { waiting: "no-snapshot" };
        return { waiting: pending || !turn.ended ? "hunks" : "nothing" };
      }
      case "list":
        return this.list(ports, request);
      case "decide": {
        const { action, ids, lines, reason, confirmed } = request;
        const options = { targets: ids, lines, reason, force: confirmed, fromHead: confirmed };
        return { notices: (await turns.decide(ports, action, options)).notices };
      }
      case "undo": {
        const { description, paths, notices } = await turns.undoDecision(ports);
        return { text: description, paths: paths.map(encodePath), notices };
      }
      case "fix":
        return this.fix(ports, request);
      case "claim":
        return claim(ports, request);
      case "stage":
        return stage(ports, request, this.project.env);
      case "feedback":
        return { text: (await turns.readFeedback(ports)).prompt };
      case "ask_model":
        this.issues.askModel();
        return {};
      case "rest":
        this.watcher.watchFiles(ports.store.root, []);
        return {};
      case "close": {
        // An agent that went on after the last look must not pass for the person in the next session.
        const { turn } = await turns.turnStatus(ports);
        if (this.attended && turn?.ended && !turn.agent) await turns.endTurn(ports);
        return {};
      }
    }
  }

  private async leave(ports: Ports, { reviewing }: Of<"leave">): Promise<Reply> {
    const { turn } = await turns.turnStatus(ports);
    // A hook's turn is the hook's to end. Once it has, later edits need a new turn to count as an agent's.
    const keepsTurn = turn?.agent ? !turn.ended : reviewing;
    if (!keepsTurn) await this.snapshot(ports, false);
    return {};
  }

  private async snapshot(ports: Ports, force: boolean) {
    const { turn } = await turns.turnStatus(ports);
    const by = this.attended || !turn?.ended ? "editor" : undefined;
    const taken = await turns.takeSnapshot(ports, force ? { force } : { by });
    this.attended = true;
    return taken;
  }

  private async list(ports: Ports, { end_turn }: Of<"list">): Promise<Reply> {
    const changes = await turns.listChanges(
      { ...ports, redact: async (text) => text },
      { endTurn: end_turn },
    );
    // Nobody here saw who made the edits between the turn's end and this Neovim's first look.
    const notices = this.attended ? [] : changes.notices.filter((text) => text.startsWith("Edits to "));
    this.attended ||= end_turn && changes.turn !== null;
    this.watcher.watchFiles(
      ports.store.root,
      changes.files.map(({ path }) => path),
    );
    this.issues.follow(changes.files, this.options.checks);
    return { notices, view: viewOf(changes, (await turns.turnStatus(ports)).snapshotFailed) };
  }

  private async fix(ports: Ports, { fingerprint }: Of<"fix">): Promise<Reply> {
    const fix = this.issues.fixFor(fingerprint);
    if (!fix) {
      throw new VetdiffError("NO_PATCH", "That issue has no fix any more.", {
        hint: "Edit the hunk by hand.",
      });
    }
    const { path, notices } = await turns.applyPatch(ports, fix);
    return { paths: [encodePath(path)], notices };
  }
}

async function claim(ports: Ports, { path, before, after }: Of<"claim">): Promise<Reply> {
  const copies = [after, ...(before ? [before] : [])].map(decodePath);
  const [saved, earlier] = copies.map((copy) => readFileSync(copy));
  await turns.claimEdit(ports, decodePath(path), earlier ?? null, saved);
  for (const copy of copies) rmSync(copy, { force: true });
  return {};
}
