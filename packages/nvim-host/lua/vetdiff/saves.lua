-- Tells the host of the person's own saves, so that those never show as the agent's.
local buffers = require("vetdiff.buffers")
local host = require("vetdiff.host")
local reload = require("vetdiff.reload")
local repo = require("vetdiff.repo")
local review = require("vetdiff.review")
local say = require("vetdiff.say")
local state = require("vetdiff.state")

local M = {}

local uv = vim.uv or vim.loop
-- A snapshot does not record a larger file either.
local MAX_BYTES = 32 * 1024 * 1024
local READING_MS = 1000

---The warning of a save with conflicts, until the person has had the time to see it.
---@type string?
local untold = nil
---Copies of the files that are being written, as they were. False for a new file.
---@type table<string, string|false>
local earlier = {}
---Each buffer's file as it was last read or written, and how often the buffer had been written by then.
---@type table<integer, { path: string, bytes: string|false|nil, writes: integer, tick: integer }>
local known = {}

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

---@param path string
---@return string|false|nil bytes False when there is no such file, and nil when it cannot be read.
local function read(path)
  local found = uv.fs_stat(path)
  if not found then return false end
  local file = found.type == "file" and found.size <= MAX_BYTES and io.open(path, "rb")
  if not file then return nil end
  local bytes = file:read("*a")
  file:close()
  return bytes
end

---@param bytes string|false|nil
---@return string|false|nil copy
local function copy_of(bytes)
  if not bytes then return bytes end
  local name = vim.fn.tempname()
  local file = io.open(name, "wb")
  return file and file:write(bytes) and file:close() and name or nil
end

---@param buf integer
---@return integer
local function writes_of(buf)
  return vim.api.nvim_buf_call(buf, function() return vim.fn.undotree().save_last end)
end

---@param path string
---@param before string|false|nil
---@param after string|false|nil
local function claim(path, before, after)
  if before ~= nil and after then
    local copies = { before = before and host.encode(before) or nil, after = host.encode(after) }
    host.request(vim.tbl_extend("error", { op = "claim", path = host.encode(path) }, copies), function(reply)
      if reply.error and not reply.resent and (state.active or host.has_attended()) then
        say.warn(("Your save of %s may show as the agent's. %s"):format(path, reply.error.message))
      end
    end)
  end
  if state.active then review.refresh("follow") end
end

---Notes that a buffer has just been read or written.
---@param buf integer
---@param written? string The file that holds what was written, if not the buffer's own.
function M.remember(buf, written)
  local path = repo.path_of(buf)
  buffers.remember(buf)
  known[buf] = path
    and {
      path = path,
      bytes = read(written or repo.absolute(path)),
      writes = writes_of(buf),
      tick = vim.api.nvim_buf_get_changedtick(buf),
    }
end

---@param buf integer
---@param path string
---@param written? string
local function follow_save(buf, path, written)
  local file = state.file(path)
  if file then state.follow_save(file, buffers.edits_since_saved(buf)) end
  M.remember(buf, written)
end

---A copy of what a buffer has saved, which the agent may have written over since.
---@param buf integer
---@param path string
---@return string|false|nil
local function copy_saved(buf, path)
  if vim.bo[buf].modified then return reload.is_current(buf) and copy(path) end
  local name = vim.fn.tempname()
  local command = "silent noautocmd keepalt lockmarks write! " .. vim.fn.fnameescape(name)
  return pcall(vim.api.nvim_buf_call, buf, function() vim.cmd(command) end) and name
end

---@param buf integer
local function look_for_unheard(buf)
  local record = known[buf]
  local tick = record and vim.api.nvim_buf_is_loaded(buf) and vim.api.nvim_buf_get_changedtick(buf)
  if not tick or tick == record.tick then return end
  record.tick = tick
  local writes = writes_of(buf)
  if repo.path_of(buf) ~= record.path then return end
  if writes <= record.writes then
    -- A read raised no event either, and what it brought in must not pass for the person's at the next save.
    local is_clean = not vim.bo[buf].modified and not state.written[record.path]
    if is_clean and #buffers.edits_since_saved(buf) > 0 then M.remember(buf) end
    return
  end
  record.writes = writes
  local after = copy_saved(buf, record.path)
  if not after then return end
  follow_save(buf, record.path, after)
  claim(record.path, copy_of(record.bytes), after)
end

---Finds the saves and reads that raised no event: those of `:noautocmd`, and of an autocommand that is not nested.
function M.find_unheard()
  local current = vim.api.nvim_get_current_buf()
  if not known[current] and repo.path_of(current) then M.remember(current) end
  for _, buf in ipairs(vim.tbl_keys(known)) do
    look_for_unheard(buf)
  end
end

---@param buf integer
function M.unload(buf)
  look_for_unheard(buf)
  known[buf] = nil
end

---@param buf integer
---@param name string The file that is written, which need not be the buffer's.
function M.before(buf, name)
  local path = repo.relative(name)
  if not path then return end
  look_for_unheard(buf)
  -- Neither a decision that is still on its way nor an agent's latest write may be written over.
  local is_reviewed = state.file(path) or state.written[path] or state.decided[path]
  if is_reviewed or host.is_doing({ undo = true, stage = true }) then host.wait_for_decisions() end
  if path == repo.path_of(buf) and (is_reviewed or state.written[path]) then
    untold = reload.sync(buf, true) or untold
    if untold then vim.defer_fn(function() untold = nil end, READING_MS) end
  end
  earlier[path] = copy(path)
end

---@param buf integer
---@param name string
function M.after(buf, name)
  local path = repo.relative(name)
  if not path then return end
  local before = earlier[path]
  earlier[path] = nil
  if path == repo.path_of(buf) then follow_save(buf, path) end
  claim(path, before, before ~= nil and copy(path))
end

---`:wq` leaves no time to read a message, so that of a conflict waits for a key.
function M.warn_at_exit()
  if untold and #vim.api.nvim_list_uis() > 0 then vim.fn.confirm(untold, "&OK", 1, "Warning") end
end

---Holds Neovim until the host has every save and decision, and has staged what it should. Then ends it.
function M.stop_host()
  M.find_unheard()
  review.catch_up()
  if host.has_attended() then host.request({ op = "close" }) end
  host.wait_while(
    function() return host.is_writing() or (state.active and state.count() == 0 and not host.is_idle()) end
  )
  host.stop()
  review.abandon_listing()
end

return M
