import { execFileSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { scratchDir } from "@vetdiff/testkit";
import { expect, test } from "vitest";
import { completionFor } from "../src/completion.js";
import { createProgram } from "../src/program.js";
import { BIN } from "./run-cli.js";

const program = createProgram({}, () => {});
const offered = (...words) =>
  completionFor(program, "fish", words)
    .split("\n")
    .flatMap((line) => line.split("\t")[0] || []);

test("every command and flag that help shows is offered", () => {
  const visit = (command, path) => {
    const flags = command.options.filter(({ hidden }) => !hidden).map(({ long, short }) => long ?? short);
    expect(offered(...path, "-")).toEqual(expect.arrayContaining([...flags, "-C", "--help"]));
    for (const child of command.createHelp().visibleCommands(command)) {
      expect(offered(...path, "")).toContain(child.name());
      if (child.name() !== "help") visit(child, [...path, child.name()]);
    }
  };
  visit(program, []);
});

test("a value is not taken for a command, and file names are left to the shell", () => {
  expect(offered("-C", "hook", "sna")).toEqual(["snapshot"]);
  expect(offered("--format=s")).toEqual(["--format=sarif"]);
  expect(offered("history", "--format", "")).toEqual(["text", "json"]);
  expect(offered("--pr", "--dry")).toEqual(["--dry-run"]);
  expect(offered("help", "sna")).toEqual(["snapshot"]);
  expect(offered("completion", "")).toEqual(["bash", "zsh", "fish"]);
  expect([offered("--diff", ""), offered("accept", ""), offered("verify", "--", "-")]).toEqual([[], [], []]);
});

test("bash completes through the built program, under both its names", () => {
  const bin = scratchDir();
  for (const name of ["vetdiff", "ai-review"]) symlinkSync(BIN, join(bin, name));
  const script = `
    eval "$(vetdiff completion bash)"
    tab() {
      COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
      $(complete -p "$1" | sed 's/.*-F \\([^ ]*\\).*/\\1/') "$1"
      echo "\${COMPREPLY[*]}"
    }
    tab vetdiff revi
    tab ai-review hook ""
    tab vetdiff --effort =
    tab vetdiff --format = s
    tab vetdiff --he
    tab vetdiff hook run cursor --hel
    tab vetdiff --diff ""`;
  const PATH = [bin, dirname(process.execPath), process.env.PATH].join(delimiter);
  const output = execFileSync("bash", ["-c", script], { cwd: bin, env: { PATH }, encoding: "utf8" });
  expect(output.split("\n")).toEqual([
    "review review-range",
    "install uninstall run help",
    "low medium high",
    "sarif",
    "--help",
    "--help",
    "",
    "",
  ]);
});
