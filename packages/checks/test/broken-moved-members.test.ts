import { expect, test } from "vitest";
import { places, run } from "./run-check.js";

const java = (member: string, head = "") =>
  `package p;\n${head}class Cart {\n${member}  Object make() { return new Item(taxRate()); }\n}\n`;
const ITEM = "  private static class Item {}\n";
const RATE = "  private static int taxRate() { return 1; }\n";
const before = { "p/Cart.java": java(ITEM + RATE) };

test("a nested class that moves to its own file is still there", async () => {
  const after = { "p/Cart.java": java(RATE), "p/Item.java": "package p;\nclass Item {}\n" };
  expect(await run("broken-reference", before, after)).toEqual([]);
});

test("a nested class that is only removed is missed by its users", async () => {
  expect(places(await run("broken-reference", before, { "p/Cart.java": java(RATE) }))).toEqual([
    "p/Cart.java:-3",
  ]);
});

test("a method that moves to a class whose statics are imported is still there", async () => {
  const after = {
    "p/Cart.java": java(ITEM, "import static p.Tax.*;\n"),
    "p/Tax.java": "package p;\nclass Tax {\n  static int taxRate() { return 1; }\n}\n",
  };
  expect(await run("broken-reference", before, after)).toEqual([]);
});

test("a member that the same change may bring in from a library does not block", async () => {
  // Each has `[[before|after]]` where it changes.
  const files = {
    "p/Base.java": `class Base [[|extends lib.Rows ]]{\n[[${RATE}|]]  int m() { return taxRate(); }\n}\n`,
    "p/Star.java":
      "[[|import static lib.Pre.*;\n]]class Star {\n[[  private void checkState() {}\n|]]  void m() { checkState(); }\n}\n",
    "a.php":
      "<?php\nclass A {\n  [[private function loadRows() {}|use \\Lib\\Rows;]]\n  function m() { $this->loadRows(); }\n}\n",
    "src/lib.rs":
      "[[|#[derive(Builder)]\n]]pub struct Bee;\n[[impl Bee {\n    pub fn builder() {}\n}\n|]]pub fn m() { Bee::builder(); }\n",
    "a.ts":
      "export class C [[|extends Lib ]]{\n[[  private loadRows() {}\n|]]  m() { this.loadRows(); }\n}\n",
    "e/a.go":
      "package e\n\ntype E struct{[[| sync.Mutex ]]}\n\n[[func (e *E) Lock() {}\n|]]\nfunc (e *E) M() { e.Lock() }\n",
    "same.ts": "export class D {\n[[  private saveRows() {}\n|]]  m() { this.saveRows(); }\n}\n",
    "same.go":
      "package g\n\ntype T struct {\n\ta int\n[[|\tb int\n]]}\n\n[[func (t *T) dropRows() {}\n|]]\nfunc (t *T) M() { t.dropRows() }\n",
  };
  const side = (pick: string) =>
    Object.fromEntries(
      Object.entries(files).map(([path, text]) => [path, text.replace(/\[\[([^|]*)\|(.*?)\]\]/gs, pick)]),
    );
  const findings = await run("broken-reference", side("$1"), side("$2"));
  const blocking = findings.filter(({ severity }) => severity === "high").map(({ file }) => file);
  expect(blocking.sort()).toEqual(["same.go", "same.ts"]);
});
