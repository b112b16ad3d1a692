import { codeRows, type FileLayout, fileSection, type LayoutPart } from "@vetdiff/reporters";
import { byId, create, find, setChildren } from "./dom.js";

/** As in the style sheet. A card's is a guess, until its block has been drawn. */
const ROW_HEIGHT = 20;
const CARD_HEIGHT = 200;
/** A diff up to this height is drawn whole, so that the browser can search and print it. */
const WHOLE_HEIGHT = 40_000;
/** Drawn beyond the window while scrolling, which runs ahead of any script. */
const SPARE = 800;
const MAX_PASSES = 4;

type IssuePart = Extract<LayoutPart, { kind: "issue" }>;

export interface Cards {
  cardOf(part: IssuePart): HTMLElement;
  isHidden(part: IssuePart): boolean;
}

interface Block {
  parts: LayoutPart[];
  /** How much taller than guessed it was when last drawn. */
  excess: number;
  element?: HTMLElement;
  rows?: Map<string, HTMLElement>;
}

interface Section {
  path: string;
  element: HTMLElement;
  body: HTMLElement;
  blocks: Block[];
}

/** The files. Of a long diff, only the blocks near the window are in the document, with gaps for the rest. */
export class DiffView {
  private byKey = new Map<string, Section>();
  private sections: Section[] = [];
  private drawn = new Map<Block, Section>();
  private blocksByIssue = new Map<string, [Block, Section]>();
  /** The selected issue's block stays, and with it the focus. */
  private pinned: string | undefined;
  private whole = true;
  private settledAt = -1;

  constructor(
    private readonly cards: Cards,
    signal: AbortSignal,
  ) {
    addEventListener("scroll", () => scrollY === this.settledAt || this.settle(SPARE), { signal });
    addEventListener("resize", () => this.settle(0), { signal });
  }

  /** Keeps what it can of the last layouts. `refresh` must follow. */
  show(layouts: FileLayout[]): void {
    const before = this.byKey;
    this.byKey = new Map();
    this.blocksByIssue = new Map();
    let height = 0;
    for (const layout of layouts) {
      const { path, diff } = layout.file;
      // A patch may name one file twice.
      let key = `${path}\0${!diff}`;
      while (this.byKey.has(key)) key += "\0";
      const section = before.get(key) ?? sectionOf(layout);
      if (before.has(key)) renewHeading(section, layout);
      section.blocks = layout.blocks.map((parts, at) => {
        const block = Object.assign(section.blocks[at] ?? { excess: 0 }, { parts });
        for (const part of parts)
          if (part.kind === "issue") this.blocksByIssue.set(part.issue.id, [block, section]);
        height += this.guess(block);
        return block;
      });
      this.byKey.set(key, section);
    }
    this.sections = [...this.byKey.values()];
    this.whole = height <= WHOLE_HEIGHT;
    setChildren(
      byId("files"),
      this.sections.map(({ element }) => element),
    );
  }

  /** After cards were changed, hidden or shown. */
  refresh(): void {
    const live = new Set(this.sections.flatMap(({ blocks }) => blocks));
    const kept = [...this.drawn].filter(([block]) => live.has(block));
    const all = this.sections.flatMap((section) => section.blocks.map((block) => [block, section] as const));
    this.draw(new Map(this.whole ? all : kept), this.sections);
    this.settle(0);
  }

  /** Keeps this issue's card in the document, wherever the window is. */
  pin(id: string | undefined): void {
    this.pinned = id;
    const home = this.blocksByIssue.get(id ?? "");
    if (home && !this.drawn.has(home[0])) this.draw(new Map([...this.drawn, home]), [home[1]]);
  }

  /** Draws what the window shows. That corrects guessed heights, which may bring more into it. */
  settle(spare: number): void {
    for (let pass = 0; !this.whole && pass < MAX_PASSES; pass++) {
      const wanted = this.within(-spare, innerHeight + spare);
      const home = this.blocksByIssue.get(this.pinned ?? "");
      if (home) wanted.set(...home);
      if ([...wanted.keys()].every((block) => this.drawn.has(block))) break;
      this.draw(wanted, new Set([...wanted.values(), ...this.drawn.values()]));
    }
    this.settledAt = scrollY;
  }

  private within(top: number, bottom: number): Map<Block, Section> {
    for (const block of this.drawn.keys()) this.measure(block);
    const found = new Map<Block, Section>();
    let [first, end] = [0, this.sections.length];
    while (first < end) {
      const middle = (first + end) >> 1;
      if ((this.sections[middle]?.body.getBoundingClientRect().bottom ?? 0) < top) first = middle + 1;
      else end = middle;
    }
    for (const section of this.sections.slice(first)) {
      let y = section.body.getBoundingClientRect().top;
      if (y > bottom) break;
      for (const block of section.blocks) {
        if (y > bottom) break;
        y += this.guess(block) + block.excess;
        if (y > top) found.set(block, section);
      }
    }
    return found;
  }

  /** What is in sight stays where it is, whatever changes above it. */
  private draw(wanted: Map<Block, Section>, sections: Iterable<Section>): void {
    const anchor = this.anchorAmong(wanted);
    const before = anchor?.getBoundingClientRect().top ?? 0;
    for (const block of this.drawn.keys()) if (!wanted.has(block)) block.element = block.rows = undefined;
    this.drawn = wanted;
    for (const section of sections) this.drawSection(section);
    const moved = (anchor?.getBoundingClientRect().top ?? 0) - before;
    if (Math.abs(moved) >= 1) scrollBy(0, moved);
  }

  /** A visible element to keep in place: a block, or after a jump, when none is drawn there yet, the file itself. */
  private anchorAmong(wanted: Map<Block, Section>): HTMLElement | undefined {
    const blocks = [this.blocksByIssue.get(this.pinned ?? "")?.[0], ...wanted.keys()];
    const reaches = (edge: "top" | "bottom") => (element: HTMLElement | undefined) => {
      const box = element?.getBoundingClientRect();
      return box && box[edge] > 0 && box.top < innerHeight;
    };
    return (
      blocks.map((block) => block?.element).find(reaches("bottom")) ??
      [...wanted.values()].map(({ element }) => element).find(reaches("top"))
    );
  }

  private drawSection({ path, element, body, blocks }: Section): void {
    const children: HTMLElement[] = [];
    let gap = 0;
    const endGap = () => {
      if (gap <= 0) return;
      // Always a new one: an old one might have to pass a block, which would then move and drop the focus.
      const filler = div("gap");
      filler.style.height = `${gap}px`;
      children.push(filler);
      gap = 0;
    };
    for (const block of blocks) {
      if (!this.drawn.has(block)) gap += this.guess(block) + block.excess;
      else {
        endGap();
        children.push(this.drawBlock(path, block));
      }
    }
    element.classList.toggle("away", children.length === 0);
    endGap();
    setChildren(body, children);
  }

  private drawBlock(path: string, block: Block): HTMLElement {
    const rows = new Map<string, HTMLElement>();
    const children = block.parts.map((part) => {
      if (part.kind === "issue") return this.cards.cardOf(part);
      const key = `${part.start}:${part.marks}`;
      const element = block.rows?.get(key) ?? create(codeRows(path, part.rows, part.marks));
      rows.set(key, element);
      return element;
    });
    block.rows = rows;
    block.element ??= div("drawn");
    setChildren(block.element, children);
    return block.element;
  }

  private measure(block: Block): void {
    if (block.element) block.excess = block.element.getBoundingClientRect().height - this.guess(block);
  }

  private guess({ parts }: Block): number {
    let height = 0;
    for (const part of parts) {
      if (part.kind === "rows") height += part.rows.length * ROW_HEIGHT;
      else if (!this.cards.isHidden(part)) height += CARD_HEIGHT;
    }
    return height;
  }
}

function sectionOf(layout: FileLayout): Section {
  const element = create(fileSection(layout, null));
  return { path: layout.file.path, element, body: find(".parts", HTMLElement, element), blocks: [] };
}

/** A file's coverage is known only at the review's end. Its body stays, and so does the reader's place. */
function renewHeading({ element, body }: Section, layout: FileLayout): void {
  if (!layout.coverage) return;
  setChildren(element, [...[...create(fileSection(layout, null)).children].slice(0, -1), body]);
}

function div(className: string): HTMLElement {
  return Object.assign(document.createElement("div"), { className });
}
