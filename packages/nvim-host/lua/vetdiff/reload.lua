-- Keeps buffers in step with the disk, and never at the cost of an unsaved edit.
local buffers = require("vetdiff.buffers")
local host = require("vetdiff.host")
local lines = require("vetdiff.lines")
local repo = require("vetdiff.repo")
local say = require("vetdiff.say")
local state = require("vetdiff.state")

local M = {}

local CONFLICTS = "%s has %s with the agent, from line %d. Keep one version, and remove the markers."

---The buffer whose file is being looked at, and what to do if that has changed.
---@type { buf: integer, reload: boolean }?
local checking = nil

---Whether the person has named an encoding that Neovim would not find by itself.
---@param buf integer
---@return boolean
local function has_own_encoding(buf)
  local encoding = vim.bo[buf].fileencoding
  return not vim.bo[buf].bomb
    and not vim.tbl_contains({ "", "utf-8", unpack(vim.split(vim.o.fileencodings, ",")) }, encoding)
end

---@param buf integer
---@param reload boolean
local function check(buf, reload)
  -- 'autoread' would keep the buffer's line endings and encoding, and the next save would write those.
  local autoread = vim.go.autoread
  checking = { buf = buf, reload = reload }
  vim.cmd("noautocmd setglobal noautoread")
  pcall(vim.api.nvim_command, "silent checktime " .. buf)
  if autoread then vim.cmd("noautocmd setglobal autoread") end
  checking = nil
end

---Whether the file is as Neovim last read or wrote it.
---@param buf integer
---@return boolean
function M.is_current(buf)
  check(buf, false)
  return not buffers.record(buf).behind
end

---Reads the file again, and puts the unsaved edits back on top of it.
---@param buf integer
---@return integer conflicts
local function read_again(buf)
  local base, mine = buffers.record(buf).saved or {}, vim.bo[buf].modified and buffers.lines(buf) or nil
  local views = {}
  for _, win in ipairs(vim.fn.win_findbuf(buf)) do
    views[win] = vim.api.nvim_win_call(win, vim.fn.winsaveview)
  end
  local encoding = has_own_encoding(buf) and " ++enc=" .. vim.bo[buf].fileencoding or ""
  pcall(vim.api.nvim_buf_call, buf, function() vim.cmd("silent keepalt keepjumps edit!" .. encoding) end)
  if mine and vim.bo[buf].modified then return 0 end
  buffers.remember(buf)
  local theirs, parts = buffers.lines(buf), {}
  local merged, conflicts = lines.merge(base, mine or base, theirs)
  for index, edit in ipairs(lines.diff(theirs, merged)) do
    parts[index] =
      { from = edit.from, to = edit.to, lines = vim.list_slice(merged, edit.new_from + 1, edit.new_to) }
  end
  buffers.set_parts(buf, parts)
  for win, view in pairs(views) do
    if vim.api.nvim_win_is_valid(win) then
      vim.api.nvim_win_call(win, function() vim.fn.winrestview(view) end)
    end
  end
  return conflicts
end

---@param buf integer
---@return boolean
local function differs_on_disk(buf)
  local saved = vim.tbl_map(function(line) return (line:gsub("\r$", "")) end, buffers.record(buf).saved or {})
  return not vim.deep_equal(saved, buffers.read_file(buf))
end

---Brings a buffer up to date. One with unsaved edits is left as it is, unless `merge` is set.
---@param buf integer
---@param merge? boolean
---@return string? warning What the person is told of conflicts.
function M.sync(buf, merge)
  if not buffers.has_file(buf) then return end
  -- Neovim would stop to ask about a file that has appeared.
  if buffers.record(buf).absent then
    buffers.distrust(buf)
  else
    check(buf, not vim.bo[buf].modified)
  end
  local record, name = buffers.record(buf), vim.fn.fnamemodify(vim.api.nvim_buf_get_name(buf), ":.")
  if not record.behind then return end
  if merge or not vim.bo[buf].modified or not differs_on_disk(buf) then
    local conflicts = read_again(buf)
    if conflicts > 0 then
      local line = vim.fn.index(buffers.lines(buf), lines.CONFLICT) + 1
      local warning = CONFLICTS:format(name, say.plural(conflicts, "conflict"), line)
      say.warn(warning)
      return warning
    end
  elseif not record.warned then
    record.warned = true
    say.warn(("%s changed on disk, and you have unsaved edits. :AgentReview merge keeps both."):format(name))
  end
end

---@return boolean
function M.is_checking() return checking ~= nil end

---Answers FileChangedShell.
---@param buf integer
---@param is_expected boolean Whether a review is about to look at the buffer. If not, Neovim asks as usual.
function M.on_changed(buf, is_expected)
  local asked = checking and checking.buf == buf and checking or nil
  if asked and asked.reload and vim.v.fcs_reason ~= "deleted" then
    -- Unlike "reload", this notices other line endings or another encoding.
    vim.v.fcs_choice = has_own_encoding(buf) and "reload" or "edit"
  elseif asked or is_expected then
    vim.v.fcs_choice = ""
    buffers.distrust(buf)
  else
    vim.v.fcs_choice = "ask"
  end
end

---Reads what has changed on disk. The buffer of a new file that was rejected goes with it.
function M.sync_all()
  local written = state.written
  if not host.is_writing() then state.written = {} end
  for buf, path in pairs(repo.buffers()) do
    M.sync(buf, written[path])
    if
      written[path]
      and not vim.bo[buf].modified
      and vim.fn.getftype(repo.absolute(path)) == ""
      and not state.file(path)
    then
      buffers.close(buf)
    end
  end
end

return M
