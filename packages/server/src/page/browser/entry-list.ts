import { byId, find, setChildren } from "./dom.js";

/** As in the style sheet. */
const ENTRY_HEIGHT = 54;
const SPARE = 4;

/** The list of issues. Only the entries near its window are in the document, so its length costs nothing. */
export class EntryList<T> {
  private readonly list = byId("entries");
  private readonly window = find(".lists", HTMLElement);
  private items: T[] = [];
  private top = 0;
  private height = 0;

  constructor(private readonly entryOf: (item: T) => HTMLElement) {
    this.window.onscroll = () => {
      this.top = this.window.scrollTop;
      this.draw();
    };
    new ResizeObserver(() => {
      this.height = this.window.clientHeight;
      this.draw();
    }).observe(this.window);
  }

  show(items: T[]): void {
    this.items = items;
    this.draw();
  }

  reveal(item: T): void {
    const at = this.items.indexOf(item);
    if (at === -1) return;
    const least = (at + 1.5) * ENTRY_HEIGHT - this.window.clientHeight;
    this.top = Math.min(Math.max(this.top, least), at * ENTRY_HEIGHT);
    this.draw();
    this.window.scrollTop = this.top;
  }

  private draw(): void {
    const count = Math.ceil((this.height || innerHeight) / ENTRY_HEIGHT) + 2 * SPARE;
    const first = Math.max(
      0,
      Math.min(Math.floor(this.top / ENTRY_HEIGHT) - SPARE, this.items.length - count),
    );
    const entries = this.items.slice(first, first + count).map((item, at) => {
      const entry = this.entryOf(item);
      entry.ariaPosInSet = `${first + at + 1}`;
      entry.ariaSetSize = `${this.items.length}`;
      return entry;
    });
    const below = this.items.length - first - entries.length;
    this.list.style.padding = `${first * ENTRY_HEIGHT}px 0 ${below * ENTRY_HEIGHT}px`;
    setChildren(this.list, entries);
  }
}
