-- Finds the words that differ between two versions of a line.
local lines = require("vetdiff.lines")

local M = {}

local MAX_BYTES = 1000
-- With less in common, marking words would mark nearly all of them.
local MIN_SHARED = 0.3
local MAX_COMPARISONS = 900

---@param line string
---@return string[] words, integer[] offsets Where each starts, from 0, and where the last ends.
local function split(line)
  local words, offsets, at = {}, { 0 }, 1
  while at <= #line do
    local word = line:match("^[%w_\128-\255]+", at) or line:match("^%s+", at) or line:sub(at, at)
    at = at + #word
    words[#words + 1], offsets[#offsets + 1] = word, at - 1
  end
  return words, offsets
end

---The byte spans that differ on each side. None when the lines are not alike.
---@param old string
---@param new string
---@return vetdiff.Span[] old, vetdiff.Span[] new
function M.changed(old, new)
  if #old > MAX_BYTES or #new > MAX_BYTES then return {}, {} end
  local old_words, old_at = split(old)
  local new_words, new_at = split(new)
  local before, after, shared = {}, {}, #old
  for _, edit in ipairs(lines.diff(old_words, new_words)) do
    if edit.to > edit.from then
      table.insert(before, { from = old_at[edit.from + 1], to = old_at[edit.to + 1] })
    end
    if edit.new_to > edit.new_from then
      table.insert(after, { from = new_at[edit.new_from + 1], to = new_at[edit.new_to + 1] })
    end
    shared = shared - (old_at[edit.to + 1] - old_at[edit.from + 1])
  end
  local indent = math.min(#old:match("^%s*"), #new:match("^%s*"))
  if shared - indent < MIN_SHARED * (math.min(#old, #new) - indent) then return {}, {} end
  return before, after
end

---@param line string
---@return table<string, true>
local function vocabulary(line)
  local found = {}
  for word in line:sub(1, MAX_BYTES):gmatch("[%w_\128-\255]+") do
    found[word] = true
  end
  return found
end

---The share of words that two lines have in common. Never quite 0, so that lines without words pair too.
---@param old table<string, true>
---@param new table<string, true>
---@return number
local function likeness(old, new)
  local shared = 0
  for word in pairs(old) do
    if new[word] then shared = shared + 1 end
  end
  return 0.001 + shared / math.max(1, vim.tbl_count(old) + vim.tbl_count(new) - shared)
end

---Which new line each old one became, keeping their order. In a large hunk it goes by position.
---@param old string[]
---@param new string[]
---@return table<integer, integer>
function M.pair(old, new)
  local partners = {}
  if #old * #new <= 1 or #old * #new > MAX_COMPARISONS then
    for index = 1, math.min(#old, #new) do
      partners[index] = index
    end
    return partners
  end
  local before, after, best = vim.tbl_map(vocabulary, old), vim.tbl_map(vocabulary, new), {}
  local function from(i, j) return best[i] and best[i][j] or 0 end
  for i = #old, 1, -1 do
    best[i] = {}
    for j = #new, 1, -1 do
      best[i][j] =
        math.max(from(i + 1, j), from(i, j + 1), from(i + 1, j + 1) + likeness(before[i], after[j]))
    end
  end
  local j = 1
  for i = 1, #old do
    while j <= #new and from(i, j + 1) == from(i, j) do
      j = j + 1
    end
    if j <= #new and from(i + 1, j) < from(i, j) then
      partners[i], j = j, j + 1
    end
  end
  return partners
end

return M
