-- The line of keys at the end of each hunk's first line, and the plugin's highlight groups.
local config = require("vetdiff.config")
local state = require("vetdiff.state")

local M = {}

local NAMESPACE = vim.api.nvim_create_namespace("vetdiff.hints")

function M.define_highlights()
  local is_dark = vim.o.background == "dark"
  local function background(dark, light) return is_dark and dark or light end
  vim.cmd(
    ([[
    highlight default AgentReviewKey gui=bold cterm=bold guifg=%s ctermfg=Yellow
    highlight default AgentReviewLabel gui=italic cterm=italic guifg=%s ctermfg=Blue
    highlight default link AgentReviewSeparator NonText
    highlight default link AgentReviewCount Number
    highlight default link AgentReviewNote WarningMsg
    highlight default AgentReviewAdd guibg=%s ctermbg=%s
    highlight default AgentReviewAddWord gui=bold cterm=bold guibg=%s ctermbg=%s
    highlight default AgentReviewDelete guibg=%s ctermbg=%s
    highlight default AgentReviewDeleteWord gui=bold cterm=bold guibg=%s ctermbg=%s
  ]]):format(
      background("#e5c07b", "#8a6500"),
      background("#7aa2f7", "#2457b8"),
      background("#1b3524", "#d9f2dd"),
      background(22, 194),
      background("#2b6139", "#a5e0b1"),
      background(28, 157),
      background("#432127", "#fbdfe0"),
      background(52, 224),
      background("#7a2f39", "#f4b0b4"),
      background(88, 217)
    )
  )
end

---A key as the person types it.
---@param name string
---@return string?
function M.key(name)
  local key = config.keys[name]
  if not key then return nil end
  return (
    key:gsub("<(%a+)>", function(word)
      local leader = ({ leader = vim.g.mapleader, localleader = vim.g.maplocalleader })[word:lower()]
      return leader == " " and "<Space>" or leader and vim.fn.strtrans(leader)
    end)
  )
end

---@param offered string[][] Each key's name and label.
---@return string[][]
local function chunks_of(offered)
  local chunks = {}
  for _, each in ipairs(offered) do
    local key = M.key(each[1])
    if key then
      if #chunks > 0 then table.insert(chunks, { " | ", "AgentReviewSeparator" }) end
      vim.list_extend(chunks, { { key, "AgentReviewKey" }, { " " .. each[2], "AgentReviewLabel" } })
    end
  end
  return chunks
end

---@param buf integer
---@param row integer
---@param chunks string[][]
local function show(buf, row, chunks)
  row = math.min(row, vim.api.nvim_buf_line_count(buf) - 1)
  -- After any diagnostic on the line, which matters more.
  local options = { virt_text = chunks, virt_text_pos = "eol", hl_mode = "combine", priority = 5000 }
  vim.api.nvim_buf_set_extmark(buf, NAMESPACE, row, 0, options)
end

---@param buf integer
function M.clear(buf) vim.api.nvim_buf_clear_namespace(buf, NAMESPACE, 0, -1) end

---@param buf integer
function M.draw_diverged(buf)
  M.clear(buf)
  show(buf, 0, { { "Changed on disk. :AgentReview merge keeps that and your edits", "AgentReviewNote" } })
end

---@param buf integer
---@param file vetdiff.File
---@param hunks vetdiff.Placed[]
function M.draw(buf, file, hunks)
  M.clear(buf)
  if not config.options.hints then return end
  local decisions = chunks_of({ { "accept", "approve" }, { "reject", "reject" } })
  local bulk = chunks_of({ { "accept_all", "all" }, { "reject_all", "reject all" } })
  local fix, quit, fixable = chunks_of({ { "fix", "fix" } }), chunks_of({ { "quit", "quit" } }), {}
  for _, issue in ipairs(state.issues) do
    fixable[issue.hunk] = fixable[issue.hunk] or issue.has_fix
  end
  for index, placed in ipairs(hunks) do
    local hunk = placed.hunk
    local chunks = { { ("[%d/%d] "):format(index, #hunks), "AgentReviewCount" } }
    local whole = ({ added = "new file", deleted = "deleted file" })[file.status]
    for _, note in ipairs({
      whole or false,
      hunk.note or false,
      (hunk.mixed or placed.edited) and "with your edits",
    }) do
      if note then table.insert(chunks, { ("(%s) "):format(note), "AgentReviewNote" }) end
    end
    local is_first = true
    for _, group in ipairs({
      fixable[hunk.id] and fix or {},
      decisions,
      index == 1 and #hunks > 1 and bulk or {},
      quit,
    }) do
      if #group > 0 and not is_first then table.insert(chunks, { " | ", "AgentReviewSeparator" }) end
      is_first = is_first and #group == 0
      vim.list_extend(chunks, group)
    end
    show(buf, placed.from, chunks)
  end
end

return M
