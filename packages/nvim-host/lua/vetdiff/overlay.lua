-- The built-in overlay: added lines tinted, removed ones shown in place, and changed words marked.
local words = require("vetdiff.words")

local M = {}

local NAMESPACE = vim.api.nvim_create_namespace("vetdiff.overlay")
local MAX_PAIRED_LINES = 200
-- A removed line is tinted to the window's edge by spaces.
local FILL = { (" "):rep(300), "AgentReviewDelete" }

---@alias vetdiff.Drawing { text: string, removed: string[][][], words: vetdiff.Span[][] }

---Comparing words is most of a redraw, and a decision changes no other hunk.
---@type table<vetdiff.Hunk, vetdiff.Drawing>
local drawings = setmetatable({}, { __mode = "k" })

---@param line string
---@param marked vetdiff.Span[]
---@param tabstop integer
---@return string[][]
local function chunks_of(line, marked, tabstop)
  local chunks, at, width = {}, 0, 0
  ---@param to integer
  ---@param group string
  local function add(to, group)
    local text = line:sub(at + 1, to):gsub("([^\t]*)(\t?)", function(plain, tab)
      if plain:find("[^ -~]") then plain = vim.fn.strtrans(plain) end
      width = width + vim.api.nvim_strwidth(plain)
      local gap = tab == "" and 0 or tabstop - width % tabstop
      width = width + gap
      return plain .. (" "):rep(gap)
    end)
    if text ~= "" then table.insert(chunks, { text, group }) end
    at = to
  end
  for _, span in ipairs(marked) do
    add(span.from, "AgentReviewDelete")
    add(span.to, "AgentReviewDeleteWord")
  end
  add(#line, "AgentReviewDelete")
  table.insert(chunks, FILL)
  return chunks
end

---@param buf integer
---@param placed vetdiff.Placed
---@return vetdiff.Drawing
local function drawing_of(buf, placed)
  local hunk = placed.hunk
  local paired = math.min(placed.to - placed.from, #hunk.removed, MAX_PAIRED_LINES)
  local added = vim.api.nvim_buf_get_lines(buf, placed.from, placed.from + paired, false)
  local text = table.concat(added, "\n")
  if drawings[hunk] and drawings[hunk].text == text then return drawings[hunk] end
  local drawing, tabstop = { text = text, removed = {}, words = {} }, vim.bo[buf].tabstop
  for index, line in ipairs(hunk.removed) do
    local before = {}
    if added[index] then
      before, drawing.words[index] = words.changed(line, added[index])
    end
    drawing.removed[index] = chunks_of(line, before, tabstop)
  end
  drawings[hunk] = drawing
  return drawing
end

---@param buf integer
---@param from integer
---@param to integer
---@param group string
local function tint(buf, from, to, group)
  if to <= from then return end
  local options =
    { end_row = to, end_col = 0, hl_group = group, hl_eol = true, priority = 90, strict = false }
  vim.api.nvim_buf_set_extmark(buf, NAMESPACE, from, 0, options)
end

---@param buf integer
function M.clear(buf) vim.api.nvim_buf_clear_namespace(buf, NAMESPACE, 0, -1) end

---@param buf integer
---@param file vetdiff.File
---@param hunks vetdiff.Placed[]
function M.draw(buf, file, hunks)
  M.clear(buf)
  local count = vim.api.nvim_buf_line_count(buf)
  -- A buffer that was open when its file went still holds the lines.
  if file.status == "deleted" and vim.api.nvim_buf_get_offset(buf, count) > 1 then
    tint(buf, 0, count, "AgentReviewDelete")
    return
  end
  for _, placed in ipairs(hunks) do
    local drawing = drawing_of(buf, placed)
    if placed.from < count then tint(buf, placed.from, math.min(placed.to, count), "AgentReviewAdd") end
    for index, spans in pairs(drawing.words) do
      for _, span in ipairs(spans) do
        local options = { end_col = span.to, hl_group = "AgentReviewAddWord", priority = 200 }
        vim.api.nvim_buf_set_extmark(buf, NAMESPACE, placed.from + index - 1, span.from, options)
      end
    end
    if #drawing.removed > 0 then
      vim.api.nvim_buf_set_extmark(buf, NAMESPACE, math.min(placed.from, count - 1), 0, {
        virt_lines = drawing.removed,
        virt_lines_above = placed.from < count and file.status ~= "deleted",
      })
    end
  end
end

return M
