// Stand in for the classes of `fetch` in the bundle of the short commands, since naming one loads all of Node's
// `fetch`. Only the `openai` package does: the headers that it builds are never sent, and it uploads nothing.
export class Headers extends Map<string, string> {
  append(name: string, value: string): void {
    this.set(name, value);
  }
}

export class FormData {}
