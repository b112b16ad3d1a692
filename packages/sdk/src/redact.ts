import { memoize } from "@vetdiff/utils";

/** Replaces the secrets in a text. The scanner is loaded on first use, which a snapshot never makes. */
export function createRedact(): (text: string, path: string) => Promise<string> {
  const redactor = memoize<void, Promise<{ scan(text: string, path: string): Promise<string> }>>(async () => {
    const [{ scanSecrets }, { createRedactor }] = await Promise.all([
      import("@vetdiff/checks"),
      import("@vetdiff/engine"),
    ]);
    return createRedactor(scanSecrets, []);
  });
  return async (text, path) => (await redactor()).scan(text, path);
}
