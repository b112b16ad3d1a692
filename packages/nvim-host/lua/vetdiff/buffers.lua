-- What each buffer's file held when it was last read or written, and the unsaved edits since.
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

---@param buf integer
---@return string[]
function M.lines(buf) return vim.api.nvim_buf_get_lines(buf, 0, -1, false) end

---@param buf integer
---@return vetdiff.Buffer
function M.record(buf)
  known[buf] = known[buf] or {}
  return known[buf]
end

---@param buf integer
---@return boolean
function M.has_file(buf) return vim.fn.filereadable(vim.api.nvim_buf_get_name(buf)) == 1 end

---The file's lines, decoded as the buffer's were, but for carriage returns.
---@param buf integer
---@return string[]
function M.read_file(buf)
  local read, encoding = vim.fn.readfile(vim.api.nvim_buf_get_name(buf)), vim.bo[buf].fileencoding
  if encoding == "" or encoding == "utf-8" then return read end
  return vim.tbl_map(function(line) return vim.fn.iconv(line, encoding, "utf-8") end, read)
end

---Notes that a buffer has just been read or written.
---@param buf integer
function M.remember(buf)
  local is_clean = not vim.bo[buf].modified
  known[buf] = {
    saved = is_clean and M.lines(buf) or M.has_file(buf) and M.read_file(buf) or {},
    absent = not M.has_file(buf),
  }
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
function M.has_diverged(buf) return M.record(buf).behind == true and vim.bo[buf].modified end

---The unsaved edits.
---@param buf integer
---@return vetdiff.Edit[]
function M.edits(buf)
  local record, tick = M.record(buf), vim.api.nvim_buf_get_changedtick(buf)
  if not vim.bo[buf].modified or not record.saved then return {} end
  if not record.edits or record.edits.tick ~= tick then
    record.edits = { tick = tick, list = lines.diff(record.saved, M.lines(buf)) }
  end
  return record.edits.list
end

---The edits since a buffer was last read or written, whether or not they have just been saved.
---@param buf integer
---@return vetdiff.Edit[]
function M.edits_since_saved(buf) return lines.diff(M.record(buf).saved or {}, M.lines(buf)) end

---@param buf integer
---@param parts vetdiff.Part[] In order.
function M.set_parts(buf, parts)
  local modifiable = vim.bo[buf].modifiable
  vim.bo[buf].modifiable = true
  for index = #parts, 1, -1 do
    vim.api.nvim_buf_set_lines(buf, parts[index].from, parts[index].to, false, parts[index].lines)
  end
  vim.bo[buf].modifiable = modifiable
end

---Shows hunks as rejected before the host has written the file. The next reload reads the true bytes.
---@param buf integer
---@param rejected vetdiff.Placed[]
function M.anticipate(buf, rejected)
  local record, modified, here, on_disk = M.record(buf), vim.bo[buf].modified, {}, {}
  for index, placed in ipairs(rejected) do
    here[index] = { from = placed.from, to = placed.to, lines = placed.hunk.removed }
    on_disk[index] = { from = placed.hunk.from, to = placed.hunk.to, lines = placed.hunk.removed }
  end
  M.set_parts(buf, here)
  vim.bo[buf].modified = modified
  record.saved, record.edits = record.saved and lines.replace(record.saved, on_disk), nil
end

---Has the next reload read the file, whatever its time says.
---@param buf integer
function M.distrust(buf) M.record(buf).behind = true end

---@param buf integer
function M.save(buf)
  if not vim.bo[buf].modified or M.has_diverged(buf) then return end
  -- The person did not ask for this save, so it adds no final newline.
  local fixendofline = vim.bo[buf].fixendofline
  vim.bo[buf].fixendofline = false
  local saved, problem = pcall(vim.api.nvim_buf_call, buf, function() vim.cmd("silent update") end)
  vim.bo[buf].fixendofline = fixendofline
  if not saved then say.warn(tostring(problem):match("E%d+:[^\n]*") or tostring(problem)) end
end

return M
