-- The built-in overlay: added lines tinted, removed ones shown in place, and changed words marked.
local words = require("vetdiff.words")

local M = {}

local NAMESPACE = vim.api.nvim_create_namespace("vetdiff.overlay")
local MAX_PAIRED_LINES = 200
local MAX_WRAPPED_ROWS = 8
-- The width to assume with no screen.
local WIDEST = 300

---@alias vetdiff.Drawing { text: string, width: integer, removed: string[][][], words: vetdiff.Span[][] }

---Comparing words is most of a redraw, and a decision changes no other hunk.
---@type table<integer, table<string, vetdiff.Drawing>> By buffer and hunk id.
local drawings = {}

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
  return chunks
end

---Neovim cuts a virtual line at the window's edge, and tints it only as far as its text goes.
---@param chunks string[][]
---@param width integer
---@return string[][][] rows
local function wrap(chunks, width)
  local rows, used = { {} }, 0
  local function put(text, group, cells)
    table.insert(rows[#rows], { text, group })
    used = used + cells
  end
  local function fill() put((" "):rep(width - used), "AgentReviewDelete", 0) end
  for _, chunk in ipairs(chunks) do
    local text = chunk[1]
    while used + vim.api.nvim_strwidth(text) > width do
      local head = vim.fn.strcharpart(text, 0, width - used)
      while vim.api.nvim_strwidth(head) > width - used do
        head = vim.fn.strcharpart(head, 0, vim.fn.strchars(head) - 1)
      end
      put(head, chunk[2], vim.api.nvim_strwidth(head))
      fill()
      rows[#rows + 1], used, text = {}, 0, text:sub(#head + 1)
      if #rows > MAX_WRAPPED_ROWS then
        put("(the line goes on)", "AgentReviewNote", 0)
        return rows
      end
    end
    put(text, chunk[2], vim.api.nvim_strwidth(text))
  end
  fill()
  return rows
end

---@param buf integer
---@param placed vetdiff.Placed
---@param width integer
---@return vetdiff.Drawing
local function drawing_of(buf, placed, width)
  local hunk = placed.hunk
  local paired = #hunk.removed > 0 and math.min(placed.to - placed.from, MAX_PAIRED_LINES) or 0
  local added = vim.api.nvim_buf_get_lines(buf, placed.from, placed.from + paired, false)
  local text = table.concat(added, "\n") .. "\n" .. table.concat(hunk.removed, "\n")
  local earlier = (drawings[buf] or {})[hunk.id]
  if earlier and earlier.text == text and earlier.width == width then return earlier end
  local drawing, tabstop = { text = text, width = width, removed = {}, words = {} }, vim.bo[buf].tabstop
  local partners = words.pair(hunk.removed, added)
  for index, line in ipairs(hunk.removed) do
    local before, partner = {}, partners[index]
    if partner then
      before, drawing.words[partner] = words.changed(line, added[partner])
    end
    vim.list_extend(drawing.removed, wrap(chunks_of(line, before, tabstop), width))
  end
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
function M.clear(buf)
  drawings[buf] = nil
  if vim.api.nvim_buf_is_valid(buf) then vim.api.nvim_buf_clear_namespace(buf, NAMESPACE, 0, -1) end
end

---@param buf integer
---@param file vetdiff.File
---@param hunks vetdiff.Placed[]
---@param width? integer Of the text in its window.
function M.draw(buf, file, hunks, width)
  vim.api.nvim_buf_clear_namespace(buf, NAMESPACE, 0, -1)
  local count, drawn = vim.api.nvim_buf_line_count(buf), {}
  -- A buffer that was open when its file went still holds the lines.
  if file.status == "deleted" and vim.api.nvim_buf_get_offset(buf, count) > 1 then
    tint(buf, 0, count, "AgentReviewDelete")
    return
  end
  for _, placed in ipairs(hunks) do
    local drawing = drawing_of(buf, placed, width or WIDEST)
    drawn[placed.hunk.id] = drawing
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
  drawings[buf] = drawn
end

return M
