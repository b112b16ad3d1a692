import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { answer, createRepo, Repo, toolCalls } from "@vetdiff/testkit";
import { reviewWith } from "./helpers.js";

export const ALL = { change: { kind: "all" } };
export const UNSTAGED = { change: { kind: "unstaged" } };
export const TURN = { change: { kind: "turn" } };

export function hasProgram(name) {
  return spawnSync(name, ["--version"]).status === 0;
}

/** Each file's status, followed by its reason if it has one. */
export function coverageOf({ coverage }) {
  return Object.fromEntries(
    coverage.map(({ file, status, reason }) => [file, reason ? `${status}: ${reason}` : status]),
  );
}

/** Adds a submodule with these files, and returns it as a repository to work in. Nothing is committed. */
export function addSubmodule(repo, path, files) {
  repo.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", createRepo(files).dir, path);
  return new Repo(repo.path(path), repo.env);
}

/** A bare copy, as a server has it: with no submodule's commits, no LFS objects and no keys. */
export function bareCopy(repo) {
  const dir = join(repo.env.HOME, "server.git");
  repo.git("clone", "-q", "--bare", repo.dir, dir);
  return new Repo(dir, repo.env);
}

export function lastCommit(repo) {
  return {
    change: { kind: "range", old: repo.git("rev-parse", "HEAD^"), new: repo.git("rev-parse", "HEAD") },
  };
}

export function patchOf(repo, ...args) {
  return { change: { kind: "diff", diff: repo.gitBytes("diff", ...args) } };
}

/** The bytes of every file below a folder, `.git` included, by its path. */
export function filesBelow(dir) {
  const files = readdirSync(dir, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = files.map((file) => join(file.parentPath, file.name));
  return new Map(paths.map((path) => [path, readFileSync(path)]));
}

/** Leaves out vetdiff's own folder in `.git`. */
export function hashesBelow(dir) {
  const files = [...filesBelow(dir)].filter(([path]) => !path.startsWith(join(dir, ".git", "vetdiff")));
  return files.map(([path, bytes]) => `${path} ${createHash("sha1").update(bytes).digest("hex")}`);
}

/** Reviews with a model that first makes these tool calls, and returns what it was told too. */
export async function reviewWithTools(repo, calls, options = {}) {
  const told = (request) => request.body.messages.filter(({ role }) => role === "tool");
  const script = (request) => (told(request).length > 0 ? answer([]) : toolCalls(...calls));
  const review = await reviewWith(repo, script, options);
  return { ...review, answers: told(review.requests.at(-1)).map(({ content }) => content) };
}
