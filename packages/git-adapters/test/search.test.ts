import { createRepo, onCleanUp } from "@vetdiff/testkit";
import { expect, test } from "vitest";
import { openRepository } from "../src/index.js";

test("a search reads the frozen tree, whatever the attributes and the config say", async () => {
  const repo = createRepo({}).stage({
    ".gitattributes": "* binary\n",
    "a\nb.ts": "one\nfoo(a.b)\n",
    "app/[id]/c.ts": "foobar\nbar\nbar\n",
    "d.md": "foo\n",
    "e.bin": "\0foo\n",
  });
  repo.write({ "d.md": "gone\n" }).git("config", "grep.column", "true");
  const repository = await openRepository({ cwd: repo.path("app"), env: repo.env });
  onCleanUp(() => repository.close());
  const tree = (await repository.change({ kind: "staged" })).trees.new;
  const found = async (...args) =>
    (await tree.search(...args)).hits.map(({ path, line }) => `${path}:${line}`);

  expect(await tree.search(["(a.b)"])).toEqual({
    hits: [{ path: "a\nb.ts", line: 2, text: "foo(a.b)" }],
    complete: true,
  });
  expect(await found(["foo", "ba", "o.e"], { words: true })).toEqual(["a\nb.ts:2", "d.md:1"]);
  expect(await found(["foo", "bar"], { extensions: ["ts"], maxPerFile: 1 })).toEqual([
    "a\nb.ts:2",
    "app/[id]/c.ts:1",
  ]);
  expect(await found(["foo"], { extensions: ["ts"], folder: "app/[id]/" })).toEqual(["app/[id]/c.ts:1"]);
  expect(await found(["absent", ""])).toEqual([]);
});
