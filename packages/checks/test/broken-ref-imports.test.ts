import { describe, expect, it } from "vitest";
import { places, run } from "./run-check.js";

const lines = (...texts) => `${texts.join("\n")}\n`;
const importing = (...specifiers) => lines(...specifiers.map((each) => `import "${each}";`));

describe("missing-import", () => {
  it("resolves JavaScript and TypeScript as their tools do", async () => {
    const before = {
      ".gitignore": "made/\n*.js\n",
      "package.json": '{ "imports": { "#lib/*": "./src/lib/*.ts" } }',
      "base.json": '{ // shared\n "compilerOptions": { "paths": { "@/*": ["./src/*"], } } }',
      "tsconfig.json": '{ "extends": "./base" }',
      "src/lib/a.ts": "export const a = 1;\nconst hidden = 2;\nexport type { T } from './t';\n",
      "src/lib/index.ts": 'export * from "./a.js";\n',
      "src/lib/t.d.ts": "export type T = 1;\n",
      "src/own/package.json": '{ "main": "start.cjs" }',
      "src/own/start.cjs": "module.exports = make();\n",
      "src/a.css": "",
      "src/old.ts": importing("./never"),
    };
    const findings = await run("missing-import", before, {
      "src/good.ts": importing(
        "./lib",
        "./lib/a.js",
        "./lib/t",
        "./own",
        "./a.css?inline",
        "@/lib/a",
        "#lib/a",
        "./made/x",
        "~/x",
      ),
      "src/bad.ts": importing("./nope.js", "@/nope", "#lib/nope"),
      "src/names.ts": lines(
        'import { a, T } from "./lib";',
        'import { hidden } from "./lib";',
        'import { any } from "./own";',
        'import d from "./lib/a";',
      ),
      "src/guarded.ts": 'try { require("./nope"); } catch { fallBack(); }\n// import "./nope";\n',
      "src/old.ts": "import './never'\n",
    });
    expect(places(findings)).toEqual([
      "src/bad.ts:1",
      "src/bad.ts:2",
      "src/bad.ts:3",
      "src/names.ts:2",
      "src/names.ts:4",
    ]);
    expect(findings.map(({ severity }) => severity)).toEqual(Array(5).fill("high"));
  });

  it("resolves the other languages", async () => {
    const before = {
      "src/p/__init__.py": "",
      "src/p/a.py": "def one():\n    pass\n",
      "src/p/space/b.py": "",
      "go.mod": "module x.test/m\n",
      "store/odd.go": "package store\n",
      "rs/src/a.rs": "pub fn one() {}\n",
      "rs/src/odd.rs": "",
      "include/a.h": "",
      "rb/a.rb": "",
      "php/a.php": "",
    };
    const findings = await run("missing-import", before, {
      "src/p/n.py": lines(
        "import os",
        "from . import a, space",
        "from p.space import b",
        "from .nope import x",
        "from p.a import one, two",
        "import p.gone",
      ),
      "m.go": lines("package m", "import (", '\t"fmt"', '\t"x.test/m/store"', '\t"x.test/m/nope"', ")"),
      "rs/src/lib.rs": lines(
        "mod a;",
        '#[path = "odd.rs"]',
        "mod b;",
        "mod nope;",
        "use crate::a::one;",
        "use crate::a::two;",
      ),
      "c/m.c": lines(
        '#include "a.h"',
        '#include "gtest/gtest.h"',
        '#include "../nope.h"',
        '#include "absent.h"',
        "#include <stdio.h>",
      ),
      "rb/m.rb": lines('require_relative "a"', 'require "json"', 'require_relative "nope"'),
      "php/m.php": lines(
        "<?php",
        "require __DIR__ . '/a.php';",
        "require __DIR__ . '/nope.php';",
        "require 'on/path.php';",
      ),
    });
    expect(findings.map((each) => `${each.severity} ${places([each])}`).sort()).toEqual([
      "high c/m.c:3",
      "high m.go:5",
      "high php/m.php:3",
      "high rb/m.rb:3",
      "high rs/src/lib.rs:4",
      "high rs/src/lib.rs:6",
      "high src/p/n.py:4",
      "high src/p/n.py:5",
      "high src/p/n.py:6",
      "medium c/m.c:4",
    ]);
  });

  it("reports the imports that a moved file left behind", async () => {
    const text = `${importing("./b")}export const a = 1;\n`;
    const findings = await run(
      "missing-import",
      { "a.ts": text, "b.ts": "" },
      { "a.ts": null, "deep/a.ts": text },
    );
    expect(places(findings)).toEqual(["deep/a.ts:1"]);
  });
});

describe("undeclared-package", () => {
  it("reports a package that nothing declares, once", async () => {
    const before = {
      "app/package.json": '{ "name": "app", "devDependencies": { "kit": "1", "@types/shapes": "1" } }',
      "app/vite.config.ts": 'export default { resolve: { alias: { "@ui/parts": "./parts" } } };\n',
      "other/package.json": '{ "name": "@space/other" }',
    };
    const findings = await run("undeclared-package", before, {
      "app/a.ts": importing(
        "kit/sub",
        "app",
        "fs/promises",
        "node:test",
        "npm:x",
        "vscode",
        "@space/other",
        "@ui/parts",
        "shapes",
        "left-pad",
        "left-pad/x",
      ),
      "loose/b.ts": importing("no-manifest"),
    });
    expect(places(findings)).toEqual(["app/a.ts:10"]);
  });

  it("reports a dependency that is removed while it is imported", async () => {
    const manifest = (...names) =>
      JSON.stringify({ dependencies: Object.fromEntries(names.map((name) => [name, "1"])) }, null, 2);
    const before = {
      "package.json": manifest("used", "unused", "kept"),
      "a.js": `${importing("used/x")}// "unused"\n`,
    };
    expect(await run("undeclared-package", before, { "package.json": manifest("kept") })).toMatchObject([
      { side: "old", line: 3, rationale: expect.stringContaining("a.js:1") },
    ]);
  });
});

it("a missing module is reported once a file, however often it is imported", async () => {
  const after = { "p/a.py": "from .gone import one\nfrom .gone import two\nfrom .lost import three\n" };
  expect(places(await run("missing-import", { "p/__init__.py": "" }, after))).toEqual([
    "p/a.py:1",
    "p/a.py:3",
  ]);
});

it("a derive macro is exported under the name in its attribute", async () => {
  const before = {
    "Cargo.toml": '[package]\nname = "shapes"\n',
    "src/lib.rs": "#[proc_macro_derive(Shape)]\npub fn derive_shape() {}\n",
  };
  const after = { "tests/a.rs": "use shapes::Shape;\nuse shapes::Colour;\n" };
  expect(places(await run("missing-import", before, after))).toEqual(["tests/a.rs:2"]);
});
