import { readFileSync } from "node:fs";
import { createRepo } from "@vetdiff/testkit";
import { expect, test } from "vitest";
import { text, turnOf } from "./turn-of.js";

const bytes = (words) => Buffer.from(text(words));

function start(wrap = undefined) {
  const repo = createRepo({ f: text("a b c d e f g h"), ".gitignore": "hidden\n" });
  const turn = turnOf(repo, wrap);
  const edit = (words) => repo.write({ f: text(words) });
  const save = (words) => {
    const before = readFileSync(repo.path("f"));
    edit(words);
    return turn.claim("f", before, bytes(words));
  };
  const disk = () => readFileSync(repo.path("f"), "utf8").trim().replaceAll("\n", " ");
  return { repo, turn, edit, save, disk };
}

async function afterAgent(words) {
  const parts = start();
  await parts.turn.snapshot({ by: "editor" });
  parts.edit(words);
  return { ...parts, ids: await parts.turn.ids() };
}

test("the status comes from the stored state alone", async () => {
  const { repo, turn, edit } = start();
  const { status } = turnOf(repo, ({ dir }) => ({ dir }));
  expect(await status()).toMatchObject({ turn: null, pending: false });
  const { snapshot: id } = await turn.prompt();
  edit("a B c d e f g h");
  expect(await status()).toMatchObject({ turn: { id, agent: "test", ended: false }, pending: false });
  await turn.stop();
  expect(await status()).toMatchObject({ turn: { id, agent: "test", ended: true }, pending: true });
});

test("a save after an agent's stop hook is the person's at an editor's snapshot", async () => {
  const { turn, edit, save } = start();
  await turn.prompt();
  edit("a B c d e f g h");
  await turn.stop();
  await save("a B c d e f g mine");
  await turn.snapshot({ by: "editor" });
  expect(await turn.pending()).toEqual(["f -b +B"]);
});

test("a late claim takes only the saved bytes, with no capture, and a resend changes nothing", async () => {
  const { repo, turn, edit } = await afterAgent("a B c d e f g h");
  const { claim } = turnOf(repo, (store) => ({ ...store, capture: undefined }));
  const send = async () => {
    await claim("f", bytes("a B c d e f g h"), bytes("a B c d e f g one"));
    await claim("f", bytes("a B c d e f g one"), bytes("a B c d e f g two"));
    return readFileSync(repo.path(".git/vetdiff/turn/state.json"), "utf8");
  };
  edit("a B c d E f g two");
  expect(await send()).toBe(await send());
  expect(await turn.pending()).toEqual(["f -b +B", "f -e +E"]);
});

test("an edit that is made, taken back and made again is claimed each time", async () => {
  const { turn, save } = await afterAgent("a B c d e f g h");
  for (const last of ["mine", "h", "mine"]) await save(`a B c d e f g ${last}`);
  expect(await turn.pending()).toEqual(["f -b +B"]);
});

test("a claim takes a new file, but no ignored one, and nothing with no snapshot", async () => {
  const { repo, turn, save } = start();
  await save("a b c d e f g mine");
  expect(await turn.pending()).toEqual(["f -h +mine"]);
  await turn.snapshot({ by: "editor" });
  repo.write({ hidden: text("x"), fresh: text("x agent") });
  await turn.claim("hidden", null, bytes("x"));
  await turn.claim("fresh", null, bytes("x"));
  expect(await turn.pending()).toEqual(["fresh +agent"]);
  await turn.undo();
  await expect(turn.undo()).rejects.toMatchObject({ code: "JOURNAL_EMPTY" });
});

test("an accept is undone past saves in its file, and undo and redo still walk the journal", async () => {
  const { turn, save, ids, disk } = await afterAgent("a B c d e F g h");
  await turn.accept([ids[0]]);
  await turn.accept([ids[1]]);
  await save("top a B c d e F g h");
  await turn.snapshot({ by: "editor" });
  await save("top a B mine d e F g h");
  expect(await turn.undoDecision()).toMatchObject({ action: "accept", paths: ["f"] });
  expect(await turn.pending()).toEqual(["f -f +F"]);
  await turn.undoDecision();
  expect(await turn.pending()).toEqual(["f -b +B", "f -f +F"]);
  await expect(turn.undoDecision()).rejects.toMatchObject({ code: "JOURNAL_EMPTY" });
  const actions = [];
  for (const step of ["undo", "undo", "redo", "redo", "redo", "redo"])
    actions.push((await turn[step]()).action);
  expect(actions).toEqual(["edit", "edit", "edit", "edit", "accept", "accept"]);
  expect([disk(), await turn.pending()]).toEqual(["top a B mine d e F g h", []]);
});

test.each(["an editor's", "an agent's"])("a reject is undone past a save in %s turn", async (whose) => {
  const { turn, edit, save, disk } = start();
  await (whose === "an editor's" ? turn.snapshot({ by: "editor" }) : turn.prompt());
  edit("a B c d e f g h");
  await turn.stop();
  await turn.reject([], { reason: "No" });
  await save("top a b c d e f g mine");
  await turn.undoDecision();
  expect([disk(), await turn.pending()]).toEqual(["top a B c d e f g mine", ["f -b +B"]]);
  expect((await turn.feedback()).rejections).toEqual([]);
  await turn.redo();
  expect([disk(), await turn.pending()]).toEqual(["top a b c d e f g mine", []]);
  expect((await turn.feedback()).rejections).toMatchObject([{ reason: "No" }]);
});

test("a mixed hunk comes back mixed after lines were saved above it", async () => {
  const { turn, save } = await afterAgent("a B c d e f G h");
  await save("a B c d e f } h");
  await turn.accept([(await turn.ids())[1]]);
  await save("1 2 3 4 5 a B c d e f } h");
  await turn.undoDecision();
  expect(await turn.pending()).toEqual(["f -b +B", "!f -g +}"]);
});

test.each(["accept", "reject"])(
  "undoing a decision to %s refuses over a save of its lines",
  async (action) => {
    const { turn, save, disk } = await afterAgent("a B c d e f g h");
    await turn[action]();
    await save("a mine c d e f g h");
    await expect(turn.undoDecision()).rejects.toMatchObject({ code: "FILE_CHANGED" });
    expect([disk(), await turn.pending()]).toEqual(["a mine c d e f g h", []]);
    expect((await turn.undo()).action).toBe("edit");
  },
);

test.each([true, false])("staging follows a change of mind (snapshot: %s)", async (snapshot) => {
  const { repo, turn, edit } = start();
  if (snapshot) await turn.snapshot({ by: "editor" });
  edit("a B c d e f g h").write({ fresh: text("x") });
  await turn.changes();
  const paths = ["f", "fresh"];
  const stage = () => turn.stage(snapshot ? undefined : { paths });
  const index = () => repo.git("diff", "--cached", "--name-only").split("\n").filter(Boolean);
  await turn.accept();
  expect([await stage(), index()]).toEqual([{ staged: paths, notices: [] }, paths]);
  await turn.undoDecision();
  expect(await stage()).toEqual({ staged: [], notices: [] });
  await turn.reject([], { fromHead: true });
  expect([await stage(), index()]).toEqual([{ staged: paths, notices: [] }, []]);
  await turn.undoDecision();
  await turn.accept();
  expect([await stage(), index()]).toEqual([{ staged: paths, notices: [] }, paths]);
});

test("a range cuts a hunk, its pieces stay mixed, and undo makes it whole", async () => {
  const { turn, save, disk } = await afterAgent("a B C D g h");
  await save("a B C mine g h");
  const ids = await turn.ids();
  await turn.reject(ids, { lines: { from: 3, to: 3 } });
  expect(disk()).toBe("a B c mine g h");
  expect(await turn.pending()).toEqual(["!f -b +B", "!f -d -e -f +mine"]);
  expect(await turn.ids()).not.toContain(ids[0]);
  await turn.undoDecision();
  expect([disk(), await turn.ids()]).toEqual(["a B C mine g h", ids]);
});

test("a range that is malformed, misses the hunks or goes with a path is refused", async () => {
  const { turn, ids } = await afterAgent("a B C d e f g h");
  for (const [targets, from, to] of [
    [ids, 0, 2],
    [ids, 3, 2],
    [ids, 1.5, 2],
    [ids, 5, 6],
    [["f"], 2, 2],
    [[], 2, 2],
  ])
    await expect(turn.accept(targets, { lines: { from, to } })).rejects.toMatchObject({
      code: "INVALID_ARGUMENT",
    });
  expect(await turn.ids()).toEqual(ids);
});
