-- Finds the words that differ between two versions of a line.
local lines = require("vetdiff.lines")

local M = {}

local MAX_BYTES = 1000
-- With less in common, marking words would mark nearly all of them.
local MIN_SHARED = 0.3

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

return M
