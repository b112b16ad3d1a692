-- Finds Node and the host's script, and starts them.
local config = require("vetdiff.config")
local repo = require("vetdiff.repo")

local M = {}

---@return string?
function M.node()
  for _, name in ipairs(config.options.node and { config.options.node } or { "node", vim.g.vetdiff_node }) do
    if vim.fn.executable(name) == 1 then return vim.fn.exepath(name) end
  end
  return nil
end

local runtime = vim.fn.fnamemodify(debug.getinfo(1, "S").source:sub(2), ":p:h:h:h")

---@return string
function M.script() return runtime .. "/dist/host.js" end

---@param attended boolean Whether this Neovim has opened or shown a turn.
---@param on_exit fun(job: integer, problem: string)
---@return integer? job, string? problem
function M.start(attended, on_exit)
  local node = M.node()
  if not node then return nil, "vetdiff cannot find Node.js." end
  if vim.fn.filereadable(M.script()) == 0 then return nil, "vetdiff's host is not built." end
  local command, stderr = { node, M.script() }, ""
  if not config.options.checks then table.insert(command, "--no-checks") end
  if attended then table.insert(command, "--attended") end
  local started, job = pcall(vim.fn.jobstart, command, {
    rpc = true,
    cwd = repo.root,
    -- So that it can finish a write when Neovim is killed. It ends by itself once its input closes.
    detach = true,
    on_stderr = function(_, lines) stderr = (stderr .. table.concat(lines, "\n")):sub(-2000) end,
    on_exit = function(ended, code)
      local reason = stderr:match("[^\n]*Error[^\n]*") or ""
      on_exit(ended, ("vetdiff's host ended with code %d. %s"):format(code, reason))
    end,
  })
  if started and job > 0 then return job end
  return nil, ("vetdiff cannot start %s."):format(node)
end

return M
