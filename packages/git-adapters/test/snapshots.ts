import { encodeBytes, type SnapshotStore } from "@vetdiff/core";
import type { Files, Repo } from "@vetdiff/testkit";
import { open } from "./open.js";

export async function storeOf(repo: Repo, where?: Parameters<typeof open>[1]): Promise<SnapshotStore> {
  return (await open(repo, where)).snapshots();
}

/** Enough files that a capture builds an index, and later ones start from it. */
export function filler(count = 260): Files {
  return Object.fromEntries(Array.from({ length: count }, (_, n) => [`filler/${n}`, "filler\n"]));
}

export async function bytesIn(store: SnapshotStore, tree: string, path: string): Promise<Buffer | null> {
  const version = await store.version(tree, path);
  return version && Buffer.from(await store.readBlob(version.blob));
}

/** Every file but the filler, with its text, or its mode when it has no content. */
export async function filesIn(store: SnapshotStore, tree: string): Promise<Record<string, string>> {
  const listed = (await (await store.change(tree, tree)).trees?.new.list()) ?? [];
  const files: Record<string, string> = {};
  for (const { path, mode, blob } of listed.filter((file) => !file.path.startsWith("filler/")))
    files[path] = mode === "160000" ? "unrecorded" : Buffer.from(await store.readBlob(blob)).toString();
  return files;
}

export function rawPath(repo: Repo, path: string): Buffer {
  return encodeBytes(repo.path(path));
}

export function addSubmodule(repo: Repo, source: Repo, path: string): void {
  repo.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", source.dir, path);
  repo.commit();
}

/** Leaves `f` in conflict. */
export function conflict(repo: Repo): void {
  repo.git("checkout", "-qb", "side");
  repo.commit({ f: "theirs\n" });
  repo.git("checkout", "-q", "main");
  repo.commit({ f: "ours\n" });
  try {
    repo.git("merge", "side");
  } catch {
    // The conflict is what is wanted.
  }
}
