import { type FileCoverage, type Issue, plural, type Report } from "@vetdiff/core";
import {
  blockClasses,
  codeRows,
  type FileLayout,
  fileEntries,
  fileSection,
  type IssueView,
  issueCard,
  issueEntry,
  layOut,
  type Part,
  type Placing,
  type ShownFile,
} from "@vetdiff/reporters/internal";
import { byId, create, fill, find, setChildren } from "./dom.js";
import { EntryList } from "./entry-list.js";
import { clearFilters, currentFilter, offerFilters, searchText } from "./filters.js";

interface Item {
  issue: Issue;
  placing: Placing;
  words: string;
  card: HTMLElement;
  entry: HTMLElement;
}

/** The diff with its issues, and their list. Only what changes is drawn again, so a key press touches little. */
export class Board {
  private items = new Map<string, Item>();
  private drawn = new Map<string, HTMLElement>();
  private readonly list = new EntryList<Item>(({ entry }) => entry);
  private listed: Item[] = [];
  private selectedId: string | undefined;

  constructor(private readonly viewOf: (issue: Issue) => IssueView) {}

  get selected(): Issue | undefined {
    const item = this.items.get(this.selectedId ?? "");
    return item?.card.hidden ? undefined : item?.issue;
  }

  issueAt(element: Element): Issue | undefined {
    return [...this.items.values()].find(
      ({ card, entry }) => card.contains(element) || entry.contains(element),
    )?.issue;
  }

  draw(files: ShownFile[], issues: Issue[], coverage: FileCoverage[]): void {
    const selected = this.items.get(this.selectedId ?? "");
    const focused = selected?.card.contains(document.activeElement);
    const before = { items: this.items, drawn: this.drawn };
    this.items = new Map();
    this.drawn = new Map();
    const reuse = (key: string, make: () => HTMLElement) => {
      const element = before.drawn.get(key) ?? make();
      this.drawn.set(key, element);
      return element;
    };
    const partOf = (path: string, part: Part) => {
      if (part.kind === "rows") {
        return reuse(`${path}\0${part.start}:${part.marks}`, () =>
          create(codeRows(path, part.rows, part.marks)),
        );
      }
      const known = before.items.get(part.issue.id);
      const item = known?.issue === part.issue && known.placing === part.placing ? known : this.itemOf(part);
      this.items.set(part.issue.id, item);
      return item.card;
    };
    const sectionOf = (layout: FileLayout) => {
      const { path } = layout.file;
      const key = `${path}\0${layout.coverage?.status}\0${!layout.file.diff}`;
      const section = reuse(key, () => create(fileSection(layout, null)));
      const blocks = layout.blocks.map((parts, at) => {
        const block = reuse(`${path}\0${at}`, () => document.createElement("div"));
        block.className = blockClasses(parts);
        setChildren(
          block,
          parts.map((part) => partOf(path, part)),
        );
        return block;
      });
      setChildren(find(".parts", HTMLElement, section), blocks);
      return section;
    };
    const layouts = layOut(files, issues, coverage);
    setChildren(byId("files"), layouts.map(sectionOf));
    const ordered = issues.flatMap(({ id }) => this.items.get(id) ?? []);
    this.items = new Map(ordered.map((item) => [item.issue.id, item]));
    fill(byId("file-entries"), fileEntries(layouts));
    offerFilters(issues);
    this.filter();
    // At a review's end, issues are merged and numbered afresh.
    const same = ({ fingerprint }: Report) => fingerprint === selected?.issue.fingerprint;
    const heir =
      issues.find((issue) => issue === selected?.issue) ??
      issues.find((issue) => same(issue) || issue.merged?.some(same));
    this.mark(heir?.id, focused);
  }

  /** Draws one issue again, after something was done to it. */
  redraw({ id }: Issue): void {
    const old = this.items.get(id);
    if (!old) return;
    const item = this.itemOf(old);
    const focused = old.card.contains(document.activeElement);
    old.card.replaceWith(item.card);
    this.items.set(id, item);
    this.filter();
    if (id === this.selectedId) this.mark(id, focused);
  }

  /** A blocking issue that does not match leaves the list, and stays on the diff. */
  filter(): void {
    const matches = currentFilter();
    this.listed = [];
    let kept = 0;
    for (const item of this.items.values()) {
      const listed = matches(item.issue, item.words);
      const blocks = item.card.matches(".blocking:not(.dismissed)");
      item.card.toggleAttribute("hidden", !listed && !blocks);
      if (listed) this.listed.push(item);
      else if (blocks) kept++;
    }
    this.list.show(this.listed);
    const all = this.items.size;
    byId("count").textContent = this.listed.length === all ? `${all}` : `${this.listed.length} of ${all}`;
    const notes = [
      all > 0 && this.listed.length === 0 && "No issue matches. Esc clears the filters.",
      kept > 0 && `${plural(kept, "blocking issue stays", "blocking issues stay")} on the diff.`,
    ];
    byId("kept").textContent = notes.filter(Boolean).join(" ");
  }

  /** The id of the listed issue that is so many places from the selected one. */
  neighbour(by: number): string | undefined {
    const at = this.listed.findIndex(({ issue }) => issue.id === this.selectedId);
    return this.listed[at === -1 ? 0 : Math.min(Math.max(at + by, 0), this.listed.length - 1)]?.issue.id;
  }

  /** Selects an issue, and brings it into sight with the lines above it. False when there is no such issue. */
  reveal(id: string): boolean {
    const item = this.items.get(id);
    if (!item) return false;
    if (item.card.hidden) {
      clearFilters();
      this.filter();
    }
    this.mark(id, true);
    const scroll = () => {
      const { top, bottom, height } = item.card.getBoundingClientRect();
      if (this.selectedId !== id || (top > 150 && bottom < innerHeight)) return;
      item.card.scrollIntoView({ block: height > innerHeight - 200 ? "start" : "center" });
    };
    scroll();
    this.list.reveal(item);
    // What has just come into sight has only now been measured.
    requestAnimationFrame(() => requestAnimationFrame(scroll));
    return true;
  }

  mark(id: string | undefined, focus = false): void {
    const [old, item] = [this.selectedId, id].map((each) => this.items.get(each ?? ""));
    for (const element of [old?.card, old?.entry]) element?.removeAttribute("aria-current");
    for (const element of [item?.card, item?.entry]) element?.setAttribute("aria-current", "true");
    this.selectedId = id;
    if (focus) item?.card.focus({ preventScroll: true });
  }

  private itemOf({ issue, placing }: Pick<Item, "issue" | "placing">): Item {
    const view = this.viewOf(issue);
    const [card, entry] = [create(issueCard(issue, placing, view)), create(issueEntry(issue, view))];
    return { issue, placing, words: searchText(issue), card, entry };
  }
}
