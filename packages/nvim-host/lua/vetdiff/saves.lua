-- Tells the host of the person's own saves, so that those never show as the agent's.
local buffers = require("vetdiff.buffers")
local display = require("vetdiff.display")
local host = require("vetdiff.host")
local repo = require("vetdiff.repo")
local review = require("vetdiff.review")
local state = require("vetdiff.state")

local M = {}

local uv = vim.uv or vim.loop
-- A snapshot does not record a larger file either.
local MAX_BYTES = 32 * 1024 * 1024
local WAIT_MS = 10000

---Copies of the files that are being written, as they were. False for a new file.
---@type table<string, string|false>
local earlier = {}

---Bytes go to the host in a file, which no encoding can change and no crash of the host can lose.
---@param path string
---@return string|false|nil copy False when there is no such file, and nil when it cannot be copied.
local function copy(path)
  local found, name = uv.fs_stat(repo.absolute(path)), vim.fn.tempname()
  if not found then return false end
  return found.type == "file"
      and found.size <= MAX_BYTES
      and uv.fs_copyfile(repo.absolute(path), name)
      and name
    or nil
end

---@param buf integer
---@param name string The file that is written, which need not be the buffer's.
function M.before(buf, name)
  local path = repo.relative(name)
  if not path then return end
  if path == repo.path_of(buf) and (state.written[path] or display.file_of(buf)) then
    -- Neither a reject that is still on its way nor an agent's latest write may be written over.
    if state.written[path] then vim.wait(WAIT_MS, function() return not host.is_writing() end, 5) end
    buffers.sync(buf, true)
  end
  earlier[path] = copy(path)
end

---@param buf integer
---@param name string
function M.after(buf, name)
  local path = repo.relative(name)
  if not path then return end
  local file, before = state.file(path), earlier[path]
  earlier[path] = nil
  if path == repo.path_of(buf) then
    if file then state.follow_save(file, buffers.edits_since_saved(buf)) end
    buffers.remember(buf)
  end
  local after = before ~= nil and copy(path)
  if not after then return end
  host.request({
    op = "claim",
    path = host.encode(path),
    before = before and host.encode(before) or nil,
    after = host.encode(after),
  })
  if state.active then review.refresh("follow") end
end

---Holds Neovim's exit until the host has every save and decision, and has staged what it should.
function M.before_exit()
  if host.has_attended() then host.request({ op = "close" }) end
  vim.wait(
    WAIT_MS,
    function()
      return not host.is_writing() and not (state.active and state.count() == 0 and not host.is_idle())
    end,
    5
  )
  host.stop()
end

return M
