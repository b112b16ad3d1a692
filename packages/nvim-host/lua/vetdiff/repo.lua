-- Where the repository is, and which of its files a buffer holds. It runs no git.
local M = {}

local uv = vim.uv or vim.loop

---The root of the repository that is being followed.
---@type string?
M.root = nil

---@param path string
---@return string?
local function real(path)
  local found = uv.fs_realpath(path) --[[@as string?]]
  return found and vim.fn.has("win32") == 1 and (found:gsub("\\", "/")) or found
end

---The root of the working tree that holds the current folder.
---@return string?
function M.find()
  local folder = real(vim.fn.getcwd())
  if not folder or (folder .. "/"):find("/.git/", 1, true) then return nil end
  while folder and folder ~= "" do
    local entry = uv.fs_stat(folder .. "/.git")
    if entry and (entry.type == "file" or uv.fs_stat(folder .. "/.git/HEAD")) then return folder end
    folder = folder:match("^(.*)/")
  end
  return nil
end

---@param path string From the root.
---@return string
function M.absolute(path) return M.root .. "/" .. path end

---Where a write to this name lands, from the root. The file need not exist. Nil outside the working tree.
---@param name string
---@return string?
function M.relative(name)
  if name == "" or not M.root then return nil end
  ---@type string?, string
  local folder, rest = vim.fn.fnamemodify(name, ":p"), ""
  while folder and not real(folder) do
    local parent, last = folder:match("^(.*)[/\\]([^/\\]*)$")
    folder, rest = parent, "/" .. (last or "") .. rest
  end
  local full = folder and real(folder) .. rest or ""
  -- Called for every buffer, so it avoids `vim.startswith` as `is_ours` in keys.lua does.
  if full:sub(1, #M.root + 1) ~= M.root .. "/" then return nil end
  local path = full:sub(#M.root + 2)
  return not ("/" .. path):find("/.git/", 1, true) and path or nil
end

---@param buf integer
---@return string?
function M.path_of(buf)
  if not vim.api.nvim_buf_is_loaded(buf) or vim.bo[buf].buftype ~= "" then return nil end
  return M.relative(vim.api.nvim_buf_get_name(buf))
end

---The loaded buffers of the repository's files.
---@return table<integer, string>
function M.buffers()
  local paths = {}
  for _, buf in ipairs(vim.api.nvim_list_bufs()) do
    paths[buf] = M.path_of(buf)
  end
  return paths
end

return M
