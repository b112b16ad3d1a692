-- Works out which hunks a command means, from the cursor or a range, in a file or in the quickfix list.
local display = require("vetdiff.display")
local navigate = require("vetdiff.navigate")
local quickfix = require("vetdiff.quickfix")
local state = require("vetdiff.state")

local M = {}

---@param wanted fun(file: vetdiff.File, hunk: vetdiff.Hunk): boolean
---@return vetdiff.Choice[]
local function where(wanted)
  local choices, buffer_of = {}, display.buffers_by_path()
  for _, file in ipairs(state.files) do
    local hunks = vim.tbl_filter(
      function(placed) return wanted(file, placed.hunk) end,
      state.place(file, buffer_of[file.path])
    )
    if #hunks > 0 then table.insert(choices, { file = file, hunks = hunks }) end
  end
  return choices
end

---@return vetdiff.Choice[]
function M.everything()
  return where(function() return true end)
end

---The same hunks where they now lie, as far as they are still pending.
---@param choices vetdiff.Choice[]
---@return vetdiff.Choice[]
function M.again(choices)
  local ids = {}
  for _, choice in ipairs(choices) do
    for _, placed in ipairs(choice.hunks) do
      ids[placed.hunk.id] = true
    end
  end
  local found = where(function(_, hunk) return ids[hunk.id] == true end)
  if found[1] then found[1].rows = choices[1].rows end
  return found
end

---All hunks of the current file, or of the file on the cursor's line of the list.
---@return vetdiff.Choice[]
function M.file()
  local entry = (quickfix.entries_at(vim.fn.line("."), vim.fn.line(".")) or {})[1]
  local current = entry and state.file(entry.path) or display.file_of(vim.api.nvim_get_current_buf())
  return where(function(file) return file == current end)
end

---@param first integer A line, from 1.
---@param last integer
---@param is_range boolean Whether to take only these lines of a hunk that goes beyond them.
---@return vetdiff.Choice[]
function M.lines(first, last, is_range)
  local entries = quickfix.entries_at(first, last)
  if entries then
    local ids = {}
    for _, entry in ipairs(entries) do
      ids[entry.id] = true
    end
    return where(function(_, hunk) return ids[hunk.id] == true end)
  end
  local buf = vim.api.nvim_get_current_buf()
  local file = display.file_of(buf)
  if not file then return {} end
  local all, rows = state.place(file, buf), { from = first - 1, to = last }
  if #all == 1 and all[1].hunk.kind == "file" then return { { file = file, hunks = all } } end
  local hunks = vim.tbl_filter(function(placed)
    local row = navigate.row_of(buf, placed)
    return row < rows.to and math.max(placed.to, row + 1) > rows.from
  end, all)
  -- Removed lines show between two lines, so the one above them will do as well.
  if #hunks == 0 then
    hunks = vim.tbl_filter(function(placed) return placed.to == placed.from and placed.from == last end, all)
  end
  if #hunks == 0 then return {} end
  return { { file = file, hunks = is_range and hunks or { hunks[1] }, rows = is_range and rows or nil } }
end

return M
