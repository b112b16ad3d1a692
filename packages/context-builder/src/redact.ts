/** Replaces the secrets in a file's text and keeps its line count. */
export type Redact = (text: string, path: string) => Promise<string>;
