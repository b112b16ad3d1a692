-- `:checkhealth vetdiff`
local M = {}

local NODE_ADVICE = {
  "Install Node 20.19 or later, and put it on the PATH that Neovim starts with.",
  'Or name it: require("vetdiff").setup({ node = "/path/to/node" })',
}

---Before Neovim 0.8 these lived in the module `health`, and before 0.10 their names began with `report_`.
---@param kind "start"|"ok"|"info"|"warn"|"error"
---@param message string
---@param advice? string[]
local function report(kind, message, advice)
  ---@type table<string, fun(message: string, advice?: string[])>
  local health = vim.fn.has("nvim-0.8") == 1 and vim.health or require("health")
  local write = health[kind] or health["report_" .. kind]
  -- An explicit nil would count as advice.
  if advice then
    write(message, advice)
  else
    write(message)
  end
end

---@param command string[]
---@return string? output Nil when the program is missing or fails.
local function run(command)
  if vim.fn.executable(command[1]) ~= 1 then return nil end
  local output = vim.fn.system(command)
  return vim.v.shell_error == 0 and vim.trim(output) or nil
end

local function check_neovim()
  local version = vim.version()
  local name = ("Neovim %d.%d.%d"):format(version.major, version.minor, version.patch)
  if vim.fn.has("nvim-0.7.2") == 1 then return report("ok", name) end
  report("error", name .. " is too old", { "Install Neovim 0.7.2 or later." })
end

local function check_node()
  local node = require("vetdiff.process").node()
  if not node then return report("error", "Node was not found", NODE_ADVICE) end
  local version, major, minor = (run({ node, "--version" }) or ""):match("v((%d+)%.(%d+)%.%d+)")
  if not version then return report("error", node .. " does not run as Node", NODE_ADVICE) end
  local name = ("Node %s (%s)"):format(version, node)
  if tonumber(major) > 20 or (tonumber(major) == 20 and tonumber(minor) >= 19) then
    return report("ok", name)
  end
  report("error", name .. " is too old", NODE_ADVICE)
end

local function check_git()
  local version = run({ "git", "--version" })
  if version then return report("ok", version) end
  report("error", "git was not found", { "Install git, and put it on the PATH that Neovim starts with." })
end

local function check_host()
  local host = require("vetdiff.host")
  local script = require("vetdiff.process").script()
  if vim.fn.filereadable(script) == 1 then
    report("ok", "The host is built: " .. script)
  else
    report("error", "The host is not built: " .. script, { "Run `npm run build` in vetdiff's folder." })
  end
  if host.last_error then report("warn", "The host's last error: " .. host.last_error) end
end

local function check_setup()
  if vim.g.loaded_vetdiff then return report("ok", "setup() has run") end
  report("warn", "setup() has not run", { 'Add require("vetdiff").setup() to your config.' })
end

local function check_repository()
  local root = require("vetdiff.repo").find()
  if root then return report("ok", "In the repository " .. root) end
  report("info", "Not in a git repository, so the plugin does nothing here")
end

local function check_tmux()
  if (vim.env.TMUX or "") == "" then return end
  local value = run({ "tmux", "show-options", "-gv", "focus-events" })
  if value == "on" then return report("ok", "tmux's focus-events is on") end
  local problem = value and "tmux's focus-events is off, so switching to the agent takes no snapshot"
    or "Could not ask tmux about focus-events, without which switching to the agent takes no snapshot"
  report("warn", problem, {
    "Add `set -g focus-events on` to ~/.tmux.conf, load that file, then detach and attach again.",
    "Or run `:AgentReview snapshot` before the agent works, and `:AgentReview` afterwards.",
  })
end

function M.check()
  report("start", "Programs")
  check_neovim()
  check_node()
  check_git()
  check_host()
  report("start", "This session")
  check_setup()
  check_repository()
  check_tmux()
  local is_lent = rawget(_G, "MiniDiff") and require("vetdiff.config").options.overlay ~= "builtin"
  report("info", is_lent and "Overlay: mini.diff" or "Overlay: built in")
end

return M
