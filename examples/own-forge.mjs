// A forge of our own, where a pull request is a JSON file that names two branches of a repository on disk:
//   { "repository": "/srv/shop.git", "branch": "work", "target": "main", "title": "…", "author": "…", "comments": [] }
// Run it as `node own-forge.mjs <folder> <number>`. It writes its comment and its status into <folder>/<number>.json.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { reviewPullRequest } from "@vetdiff/forges";

const [folder = ".", pr] = process.argv.slice(2);
/** @param {number} number */
const fileOf = (number) => join(folder, `${number}.json`);
/** @param {number} number */
const read = (number) => JSON.parse(readFileSync(fileOf(number), "utf8"));
/** @type {(number: number, fields: object) => void} */
const update = (number, fields) =>
  writeFileSync(fileOf(number), JSON.stringify({ ...read(number), ...fields }));

/** @type {import("@vetdiff/forges").Forge} */
const forge = {
  maxBody: 60_000,
  async pull(number) {
    const { repository, branch, target, title, author } = read(number);
    const ref = `refs/heads/${branch}`;
    return {
      number,
      url: pathToFileURL(fileOf(number)).href,
      title,
      description: "",
      open: true,
      draft: false,
      author,
      head: execFileSync("git", ["-C", repository, "rev-parse", ref], { encoding: "utf8" }).trim(),
      branch,
      headRefs: [ref],
      target: { branch: target, commit: null },
      cloneUrl: repository,
    };
  },
  discussion: async ({ number }) => ({ comments: read(number).comments, threads: [] }),
  async saveComment({ number }, body, id) {
    const { comments } = read(number);
    const index = id === undefined ? comments.length : Number(id);
    comments[index] = { id: String(index), author: "vetdiff", own: true, body };
    update(number, { comments });
  },
  setStatus: async ({ number }, status) => update(number, { status }),

  // This forge has no logins, threads or requests for changes. Comments that it returns unplaced go into the summary.
  secrets: () => [],
  gitLogin: async () => "",
  isMaintainer: async () => false,
  postInline: async (_pull, comments) => [...comments],
  updateThread: async () => {},
  setRequest: async () => {},
  suggestionFence: () => null,
};

const where = { forge, forgeUrl: pathToFileURL(folder).href, repo: "shop", pr };
const { verdict, pull_request } = await reviewPullRequest(where);
console.log(pull_request.since ? `${verdict}, after reading only the new work` : verdict);
