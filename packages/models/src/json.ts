export type JsonObject = Record<string, unknown>;

export function itemsOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

export function stringOf(value: unknown): string {
  return typeof value === "string" ? value : "";
}

/** Anything that is not a number counts as 0. */
export function sumOf(values: unknown[]): number {
  return values.reduce((sum: number, value) => sum + (Number(value) || 0), 0);
}
