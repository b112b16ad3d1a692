-- Keeps buffers in step with the disk, and never at the cost of an unsaved edit.
local lines = require("vetdiff.lines")
local say = require("vetdiff.say")

local M = {}

---@class vetdiff.Buffer
---@field saved? string[] The lines as they were last read or written. Hunks are numbered in these.
---@field behind? boolean The file has changed since.
---@field warned? boolean
---@field absent? boolean There was no file when it was opened.
---@field edits? { tick: integer, list: vetdiff.Edit[] }

---@type table<integer, vetdiff.Buffer>
local known = {}
---The buffer whose file is being looked at, and what to do if that has changed.
---@type { buf: integer, reload: boolean }?
local checking = nil

---@param buf integer
---@return string[]
local function lines_of(buf) return vim.api.nvim_buf_get_lines(buf, 0, -1, false) end
M.lines = lines_of

---@param buf integer
---@return vetdiff.Buffer
local function record_of(buf)
  known[buf] = known[buf] or {}
  return known[buf]
end

---@param buf integer
---@return boolean
local function exists(buf) return vim.fn.filereadable(vim.api.nvim_buf_get_name(buf)) == 1 end

---The file's lines, decoded as the buffer's were, but for carriage returns.
---@param buf integer
---@return string[]
local function read_file(buf)
  local read, encoding = vim.fn.readfile(vim.api.nvim_buf_get_name(buf)), vim.bo[buf].fileencoding
  if encoding == "" or encoding == "utf-8" then return read end
  return vim.tbl_map(function(line) return vim.fn.iconv(line, encoding, "utf-8") end, read)
end

---Whether the person has named an encoding that Neovim would not find by itself.
---@param buf integer
---@return boolean
local function has_own_encoding(buf)
  local encoding = vim.bo[buf].fileencoding
  return not vim.bo[buf].bomb
    and not vim.tbl_contains({ "", "utf-8", unpack(vim.split(vim.o.fileencodings, ",")) }, encoding)
end

---Notes that a buffer has just been read or written.
---@param buf integer
function M.remember(buf)
  local is_clean = not vim.bo[buf].modified
  known[buf] =
    { saved = is_clean and lines_of(buf) or exists(buf) and read_file(buf) or {}, absent = not exists(buf) }
end

---@param buf integer
function M.forget(buf) known[buf] = nil end

---Closes a buffer that has no unsaved edits, and keeps its windows.
---@param buf integer
function M.close(buf)
  if not vim.api.nvim_buf_is_valid(buf) or vim.bo[buf].modified then return end
  for _, win in ipairs(vim.fn.win_findbuf(buf)) do
    vim.api.nvim_win_set_buf(win, vim.api.nvim_create_buf(true, false))
  end
  -- 'bufhidden' may have wiped it by now.
  if vim.api.nvim_buf_is_valid(buf) then vim.api.nvim_buf_delete(buf, {}) end
end

---Whether unsaved edits keep a buffer from showing what is on disk.
---@param buf integer
---@return boolean
function M.has_diverged(buf) return record_of(buf).behind == true and vim.bo[buf].modified end

---The unsaved edits.
---@param buf integer
---@return vetdiff.Edit[]
function M.edits(buf)
  local record, tick = record_of(buf), vim.api.nvim_buf_get_changedtick(buf)
  if not vim.bo[buf].modified or not record.saved then return {} end
  if not record.edits or record.edits.tick ~= tick then
    record.edits = { tick = tick, list = lines.diff(record.saved, lines_of(buf)) }
  end
  return record.edits.list
end

---The edits since a buffer was last read or written, whether or not they have just been saved.
---@param buf integer
---@return vetdiff.Edit[]
function M.edits_since_saved(buf) return lines.diff(record_of(buf).saved or {}, lines_of(buf)) end

---@param buf integer
---@param parts vetdiff.Part[] In order.
local function set_parts(buf, parts)
  local modifiable = vim.bo[buf].modifiable
  vim.bo[buf].modifiable = true
  for index = #parts, 1, -1 do
    vim.api.nvim_buf_set_lines(buf, parts[index].from, parts[index].to, false, parts[index].lines)
  end
  vim.bo[buf].modifiable = modifiable
end

---Shows hunks as rejected before the host has written the file. The next `sync` reads the true bytes.
---@param buf integer
---@param rejected vetdiff.Placed[]
function M.anticipate(buf, rejected)
  local record, modified, here, on_disk = record_of(buf), vim.bo[buf].modified, {}, {}
  for index, placed in ipairs(rejected) do
    here[index] = { from = placed.from, to = placed.to, lines = placed.hunk.removed }
    on_disk[index] = { from = placed.hunk.from, to = placed.hunk.to, lines = placed.hunk.removed }
  end
  set_parts(buf, here)
  vim.bo[buf].modified = modified
  record.saved, record.edits = record.saved and lines.replace(record.saved, on_disk), nil
end

---Has the next `sync` read the file, whatever its time says.
---@param buf integer
function M.distrust(buf) record_of(buf).behind = true end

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
  return not record_of(buf).behind
end

---Reads the file again, and puts the unsaved edits back on top of it.
---@param buf integer
---@return integer conflicts
local function read_again(buf)
  local base, mine = record_of(buf).saved or {}, vim.bo[buf].modified and lines_of(buf) or nil
  local views = {}
  for _, win in ipairs(vim.fn.win_findbuf(buf)) do
    views[win] = vim.api.nvim_win_call(win, vim.fn.winsaveview)
  end
  local encoding = has_own_encoding(buf) and " ++enc=" .. vim.bo[buf].fileencoding or ""
  pcall(vim.api.nvim_buf_call, buf, function() vim.cmd("silent keepalt keepjumps edit!" .. encoding) end)
  if mine and vim.bo[buf].modified then return 0 end
  M.remember(buf)
  local theirs, parts = lines_of(buf), {}
  local merged, conflicts = lines.merge(base, mine or base, theirs)
  for index, edit in ipairs(lines.diff(theirs, merged)) do
    parts[index] =
      { from = edit.from, to = edit.to, lines = vim.list_slice(merged, edit.new_from + 1, edit.new_to) }
  end
  set_parts(buf, parts)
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
  local saved = vim.tbl_map(function(line) return (line:gsub("\r$", "")) end, record_of(buf).saved or {})
  return not vim.deep_equal(saved, read_file(buf))
end

---Brings a buffer up to date. One with unsaved edits is left as it is, unless `merge` is set.
---@param buf integer
---@param merge? boolean
function M.sync(buf, merge)
  if not exists(buf) then return end
  -- Neovim would stop to ask about a file that has appeared.
  if record_of(buf).absent then
    M.distrust(buf)
  else
    check(buf, not vim.bo[buf].modified)
  end
  local record, name = record_of(buf), vim.fn.fnamemodify(vim.api.nvim_buf_get_name(buf), ":.")
  if not record.behind then return end
  if merge or not vim.bo[buf].modified or not differs_on_disk(buf) then
    local conflicts = read_again(buf)
    if conflicts > 0 then
      say.warn(
        ("%s has %s with your edits, between markers."):format(name, say.plural(conflicts, "conflict"))
      )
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
    M.distrust(buf)
  else
    vim.v.fcs_choice = "ask"
  end
end

return M
