-- Moves the cursor between hunks, and from file to file.
local display = require("vetdiff.display")
local quickfix = require("vetdiff.quickfix")
local repo = require("vetdiff.repo")
local screen = require("vetdiff.screen")
local state = require("vetdiff.state")

local M = {}

---The row, from 0, that stands for a hunk. One that only removes lines has none of its own.
---@param buf integer
---@param placed vetdiff.Placed
---@return integer
function M.row_of(buf, placed) return math.min(placed.from, vim.api.nvim_buf_line_count(buf) - 1) end

---@param win integer
---@param placed vetdiff.Placed
function M.show(win, placed)
  vim.api.nvim_win_call(win, function()
    local row, removed = M.row_of(vim.api.nvim_win_get_buf(win), placed), #placed.hunk.removed
    local is_in_view = row - removed >= vim.fn.line("w0") and placed.to < vim.fn.line("w$")
    vim.cmd("normal! m'")
    vim.api.nvim_win_set_cursor(win, { row + 1, 0 })
    local scroll = "zz"
    -- Half a window would hide the start of a long removal, or the end of one below the last line.
    if removed > vim.fn.winheight(0) / 2 and placed.to == placed.from then
      scroll = placed.from > row and "zt" or "zb"
    end
    vim.cmd("normal! ^zv" .. (is_in_view and "" or scroll))
    screen.reveal_top()
  end)
  quickfix.select(placed.hunk)
end

---@return boolean
function M.is_on_hunk()
  local buf, row = vim.api.nvim_get_current_buf(), vim.fn.line(".") - 1
  local file = display.file_of(buf)
  for _, placed in ipairs(file and state.place(file, buf) or {}) do
    if M.row_of(buf, placed) == row then return true end
  end
  return false
end

---Goes to the first hunk in each window that shows the buffer.
---@param buf integer
function M.to_first(buf)
  local file = display.file_of(buf)
  local first = file and state.place(file, buf)[1]
  for _, win in ipairs(first and vim.fn.win_findbuf(buf) or {}) do
    M.show(win, first --[[@as vetdiff.Placed]])
  end
end

---@param file vetdiff.File
---@param last boolean
local function open(file, last)
  local whole = file.hunks[1]
  -- A binary file, a symlink or a change of mode has nothing to read, so it is decided from the list.
  if
    #file.hunks == 1 and whole.note and whole.from == whole.to and #whole.removed == 0
    or (whole.note or ""):find("symlink")
  then
    quickfix.select(whole)
    quickfix.open(true)
    return
  end
  if vim.bo.buftype == "quickfix" then vim.cmd("wincmd p") end
  if not pcall(vim.api.nvim_command, "silent hide edit " .. vim.fn.fnameescape(repo.absolute(file.path))) then
    return
  end
  display.draw(file.path)
  local hunks = state.place(file, vim.api.nvim_get_current_buf())
  M.show(vim.api.nvim_get_current_win(), hunks[last and #hunks or 1])
end

---The file with hunks that comes after or before a path, going round at the end.
---@param path string
---@param step 1|-1
---@return vetdiff.File?
local function neighbour(path, step)
  local files = state.files
  for index = step == 1 and 1 or #files, step == 1 and #files or 1, step do
    local other = files[index].path
    if other ~= path and (other > path) == (step == 1) then return files[index] end
  end
  return files[step == 1 and 1 or #files]
end

---Goes to the next or the previous hunk, in whichever file.
---@param step 1|-1
function M.step(step)
  local buf, row = vim.api.nvim_get_current_buf(), vim.fn.line(".") - 1
  local file = display.file_of(buf)
  local hunks = file and state.place(file, buf) or {}
  for index = step == 1 and 1 or #hunks, step == 1 and #hunks or 1, step do
    if (M.row_of(buf, hunks[index]) - row) * step > 0 then
      M.show(vim.api.nvim_get_current_win(), hunks[index])
      return
    end
  end
  local entry = (quickfix.entries_at(row + 1, row + 1) or {})[1]
  local other = neighbour(entry and entry.path or repo.path_of(buf) or "", step)
  if other and other == file then
    M.show(vim.api.nvim_get_current_win(), hunks[step == 1 and 1 or #hunks])
    return
  end
  if other then open(other, step == -1) end
end

---After a decision: on to the next hunk of this file, then to those that were passed over, then to the next file.
---@param path string
---@param row integer Where the decided hunk was.
function M.onward(path, row)
  local buf = vim.api.nvim_get_current_buf()
  if repo.path_of(buf) ~= path then return end
  local file = display.file_of(buf)
  if not file then
    local other = neighbour(path, 1)
    if other then open(other, false) end
    return
  end
  local hunks = state.place(file, buf)
  local ahead = vim.tbl_filter(function(placed) return placed.from >= row end, hunks)
  M.show(vim.api.nvim_get_current_win(), ahead[1] or hunks[1])
end

---@param path string
---@param id string
function M.to_hunk(path, id)
  local file = state.file(path)
  if not file or vim.bo.buftype ~= "" then return end
  if display.file_of(vim.api.nvim_get_current_buf()) ~= file then open(file, false) end
  local buf = vim.api.nvim_get_current_buf()
  for _, placed in ipairs(display.file_of(buf) == file and state.place(file, buf) or {}) do
    if placed.hunk.id == id then M.show(vim.api.nvim_get_current_win(), placed) end
  end
end

return M
