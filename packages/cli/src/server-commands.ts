import type { Command } from "commander";
import { formatOption, type Run, wholeUpTo } from "./options.js";

export function addServerCommands(program: Command, run: Run): void {
  program
    .command("serve")
    .description("serve a page and an HTTP API for reviews, on this machine")
    .option("--port <n>", "where to listen (default: a free port)", wholeUpTo(65_535))
    .option("--host <address>", "the address to listen on (default: 127.0.0.1)")
    .option("--repo <dirs...>", "the repositories to serve (default: this one)")
    .addOption(formatOption())
    .action((flags) => run(async (host) => (await import("./commands/serve.js")).serveCommand(host, flags)));
  program
    .command("mcp")
    .description("let an agent review its own change, over MCP on standard input and output")
    .action(() => run(async (host) => (await import("./commands/mcp.js")).mcpCommand(host)));
}
