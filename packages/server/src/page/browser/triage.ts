import type { AppliedPatch, Drilldown, Issue, JournalStep } from "@vetdiff/core";
import { errorBox, type HtmlContent, html, type IssueView } from "@vetdiff/reporters";
import { call, toApiError, type Visit } from "./api.js";
import { byId, fill, find, toast } from "./dom.js";

interface Step {
  action: "apply" | "dismiss";
  issue: Issue;
}

/** What the person does about a finished review's issues. */
export class Triage {
  private readonly steps: Step[] = [];
  private readonly explaining = new Set<Issue>();
  private readonly dismissed: Set<string>;
  private writes = Promise.resolve();

  constructor(
    private readonly visit: Visit,
    dismissed: string[],
    private readonly onChange: (issue: Issue) => void,
  ) {
    this.dismissed = new Set(dismissed);
  }

  viewOf(issue: Issue): Pick<IssueView, "status" | "actions"> {
    const status = this.statusOf(issue);
    if (status === "dismissed") return { status, actions: button("i", "Restore") };
    const asking = this.explaining.has(issue);
    const actions = [
      issue.suggested_patch && !status && button("a", "Apply patch"),
      asking && html`<button aria-disabled="true">Asking the model…</button>`,
      !asking && !issue.drilldown && button("Enter", "Drill down"),
      button("i", "Dismiss"),
    ];
    return { status, actions };
  }

  async drilldown(issue: Issue): Promise<void> {
    if (issue.drilldown || this.explaining.has(issue) || this.statusOf(issue) === "dismissed") return;
    this.explaining.add(issue);
    this.onChange(issue);
    await this.attempt(async () => {
      issue.drilldown = (await this.post<{ drilldown: Drilldown }>(issue, "drilldown")).drilldown;
      this.say("The drilldown is ready.");
    });
    this.explaining.delete(issue);
    this.onChange(issue);
  }

  apply(issue: Issue): void {
    this.write(async () => {
      if (this.statusOf(issue)) return this.say(`This issue is already ${this.statusOf(issue)}.`);
      if (!issue.suggested_patch) return this.say("This issue has no suggested patch.");
      const { path, notices } = await this.post<AppliedPatch>(issue, "apply");
      this.steps.push({ action: "apply", issue });
      this.onChange(issue);
      this.say([`Applied the patch to ${path}.`, ...notices].join(" "), button("u", "Undo"));
    });
  }

  /** Asks for a reason and dismisses, or restores an issue that is dismissed. */
  dismiss(issue: Issue): void {
    if (this.dismissed.has(issue.fingerprint)) {
      this.write(() => this.restore(issue));
      return;
    }
    const dialog = find("#dismiss", HTMLDialogElement);
    const reason = find("input", HTMLInputElement, dialog);
    fill(byId("dismissed-issue"), issue.title);
    reason.value = "";
    dialog.returnValue = "";
    dialog.onclose = () => {
      if (!dialog.returnValue) return;
      const body = { reason: reason.value.trim() || undefined };
      this.write(async () => {
        await this.post(issue, "dismiss", body);
        this.dismissed.add(issue.fingerprint);
        this.steps.push({ action: "dismiss", issue });
        this.onChange(issue);
        this.say("Dismissed.", button("u", "Undo"));
      });
    };
    dialog.showModal();
  }

  undo(): void {
    this.write(async () => {
      const step = this.steps.at(-1);
      if (!step)
        return this.say("Nothing was done here to undo. In a terminal, vetdiff undo goes further back.");
      if (step.action === "dismiss") return this.restore(step.issue);
      // The journal is shared with the terminal and the editor, which may have added a later step.
      const expect = { action: "apply", id: step.issue.fingerprint };
      const undone = await call<JournalStep>(this.visit, "POST", "/undo", { expect });
      this.steps.pop();
      this.onChange(step.issue);
      this.say([`Undid: ${undone.description}.`, ...undone.notices].join(" "));
    });
  }

  private async restore(issue: Issue): Promise<void> {
    await this.post(issue, "dismiss", { remove: true });
    this.dismissed.delete(issue.fingerprint);
    const at = this.steps.findIndex((step) => step.issue === issue && step.action === "dismiss");
    if (at !== -1) this.steps.splice(at, 1);
    this.onChange(issue);
    this.say("Restored.");
  }

  private statusOf(issue: Issue): IssueView["status"] {
    if (this.dismissed.has(issue.fingerprint)) return "dismissed";
    return this.steps.some((step) => step.issue === issue && step.action === "apply") ? "applied" : undefined;
  }

  /** One at a time, so that an undo right after an apply takes back that apply. */
  private write(work: () => Promise<void>): void {
    this.writes = this.writes.then(() => this.attempt(work));
  }

  private attempt(work: () => Promise<void>): Promise<void> {
    return work().catch((error) => toast(errorBox(toApiError(error))));
  }

  private post<T>({ id }: Issue, action: string, body = {}): Promise<T> {
    const path = `/reviews/${this.visit.address.review}/issues/${encodeURIComponent(id)}/${action}`;
    return call<T>(this.visit, "POST", path, body);
  }

  private say(text: string, action?: HtmlContent): void {
    if (!this.visit.signal.aborted) toast(html`<p class="box done">${text}${action}</p>`);
  }
}

/** A button does what its key does. */
function button(key: string, label: string): HtmlContent {
  return html`<button class="${key === "a" && "primary"}" data-key="${key}" aria-keyshortcuts="${key}">${label}<kbd aria-hidden="true">${key}</kbd></button>`;
}
