-- Compares and merges lists of lines. It touches no buffer.
local M = {}

---The line that opens a conflict. `src/stage.ts` looks for it.
M.CONFLICT = ("<"):rep(7) .. " yours"

---@diagnostic disable-next-line: deprecated -- Its new name came with Neovim 0.12.
local diff = vim.text and vim.text.diff or vim.diff

---@param lines string[]
---@return string
local function joined(lines)
  local text = table.concat(lines, "\1")
  -- A buffer's lines hold NUL as a newline.
  if text:find("\n", 1, true) then
    lines = vim.tbl_map(function(line) return (line:gsub("\n", "\1")) end, lines)
  end
  return #lines == 0 and "" or table.concat(lines, "\n") .. "\n"
end

---@param old string[]
---@param new string[]
---@return vetdiff.Edit[]
function M.diff(old, new)
  local edits = {}
  local found = diff(joined(old), joined(new), { result_type = "indices" }) --[[@as integer[][] ]]
  for index, hunk in ipairs(found) do
    local from, new_from = hunk[1] - math.min(hunk[2], 1), hunk[3] - math.min(hunk[4], 1)
    edits[index] = { from = from, to = from + hunk[2], new_from = new_from, new_to = new_from + hunk[4] }
  end
  return edits
end

---Spans that merely touch do not overlap, unless both are empty.
---@param a vetdiff.Span
---@param b vetdiff.Span
---@return boolean
function M.overlap(a, b)
  if a.from == a.to and b.from == b.to then return a.from == b.from end
  return a.from < b.to and b.from < a.to
end

---Where a span of old lines lies after the edits. It grows to hold those that overlap it.
---@param span vetdiff.Span
---@param edits vetdiff.Edit[]
---@return integer from, integer to, boolean edited
function M.follow(span, edits)
  local from, to, edited = span.from, span.to, false
  for _, edit in ipairs(edits) do
    if M.overlap(span, edit) then
      if not edited and edit.from <= span.from then from = edit.new_from end
      to, edited = edit.new_to + math.max(0, span.to - edit.to), true
    elseif edit.to <= span.from then
      from, to = span.from + edit.new_to - edit.to, span.to + edit.new_to - edit.to
    else
      break
    end
  end
  return from, to, edited
end

---@param into string[]
---@param lines string[]
---@param from integer
---@param to integer
local function append(into, lines, from, to)
  for at = from + 1, to do
    into[#into + 1] = lines[at]
  end
end

---The lines with some spans, in order, replaced.
---@param lines string[]
---@param parts vetdiff.Part[]
---@return string[]
function M.replace(lines, parts)
  local result, at = {}, 0
  for _, part in ipairs(parts) do
    append(result, lines, at, part.from)
    append(result, part.lines, 0, #part.lines)
    at = math.max(at, part.to)
  end
  append(result, lines, at, #lines)
  return result
end

---Keeps both sides' edits. Where they overlap and differ, both versions stand between conflict markers.
---@param base string[]
---@param mine string[]
---@param theirs string[]
---@return string[] merged, integer conflicts
function M.merge(base, mine, theirs)
  local sides =
    { { lines = mine, edits = M.diff(base, mine) }, { lines = theirs, edits = M.diff(base, theirs) } }
  ---@type vetdiff.Part[]
  local all = {}
  for side, each in ipairs(sides) do
    for _, edit in ipairs(each.edits) do
      local lines = vim.list_slice(each.lines, edit.new_from + 1, edit.new_to)
      table.insert(all, { from = edit.from, to = edit.to, side = side, lines = lines })
    end
  end
  table.sort(all, function(a, b) return a.from < b.from or (a.from == b.from and a.to < b.to) end)

  local regions = {}
  for _, part in ipairs(all) do
    local region = regions[#regions]
    if not region or not M.overlap(region, part) then
      region = { from = part.from, to = part.to, parts = { {}, {} } }
      table.insert(regions, region)
    end
    region.to = math.max(region.to, part.to)
    local shifted = { from = part.from - region.from, to = part.to - region.from, lines = part.lines }
    table.insert(region.parts[part.side], shifted)
  end

  local conflicts = 0
  for _, region in ipairs(regions) do
    local old = vim.list_slice(base, region.from + 1, region.to)
    local yours, agents = M.replace(old, region.parts[1]), M.replace(old, region.parts[2])
    region.lines = #region.parts[1] > 0 and yours or agents
    if #region.parts[1] > 0 and #region.parts[2] > 0 and not vim.deep_equal(yours, agents) then
      conflicts = conflicts + 1
      region.lines = vim.list_extend({ M.CONFLICT }, yours)
      vim.list_extend(region.lines, { ("="):rep(7) })
      vim.list_extend(vim.list_extend(region.lines, agents), { (">"):rep(7) .. " on disk" })
    end
  end
  return M.replace(base, regions), conflicts
end

return M
