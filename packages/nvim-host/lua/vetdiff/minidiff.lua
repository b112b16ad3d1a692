-- Lends a buffer's mini.diff to the review, and gives it back as it was.
local config = require("vetdiff.config")
local lines = require("vetdiff.lines")

local M = {}

---@type table<integer, { config: table?, enabled: boolean, overlay: boolean, reference: string }>
local borrowed = {}
local tried = false

---@return table?
local function mini()
  -- A plugin manager may load it, and set it up, only when it is first required.
  if not tried then
    tried = true
    pcall(require, "mini.diff")
  end
  return rawget(_G, "MiniDiff")
end

---@param diff table
---@param buf integer
---@param wanted boolean
local function set_overlay(diff, buf, wanted)
  local data = diff.get_buf_data(buf)
  if data and data.overlay ~= wanted then diff.toggle_overlay(buf) end
end

---@param diff table
---@param buf integer
local function borrow(diff, buf)
  local data = diff.get_buf_data(buf)
  local own = vim.b[buf].minidiff_config
  borrowed[buf] =
    { config = own, enabled = data ~= nil, overlay = data ~= nil and data.overlay, reference = "" }
  diff.disable(buf)
  local source = {
    name = "vetdiff",
    attach = function() return borrowed[buf] ~= nil and diff.set_ref_text(buf, borrowed[buf].reference) end,
  }
  -- As a list it replaces the person's sources, where a table would be merged with them.
  vim.b[buf].minidiff_config = vim.tbl_extend("force", own or {}, { source = { source } })
end

---Returns false when mini.diff is not there to draw, or is turned off for this buffer.
---@param buf integer
---@param hunks vetdiff.Placed[]
---@return boolean
function M.draw(buf, hunks)
  local diff = config.options.overlay == "auto" and mini()
  if not diff or vim.g.minidiff_disable or vim.b[buf].minidiff_disable then return false end
  if not borrowed[buf] then borrow(diff, buf) end
  -- The buffer with only the agent's hunks taken back, so that the person's own edits do not show.
  local parts = vim.tbl_map(
    function(placed) return { from = placed.from, to = placed.to, lines = placed.hunk.removed } end,
    hunks
  )
  local reference = lines.replace(vim.api.nvim_buf_get_lines(buf, 0, -1, false), parts)
  borrowed[buf].reference = table.concat(reference, "\n") .. "\n"
  local data = diff.get_buf_data(buf)
  if not data or data.ref_text ~= borrowed[buf].reference then
    diff.set_ref_text(buf, borrowed[buf].reference)
  end
  set_overlay(diff, buf, true)
  return true
end

---@param buf integer
function M.clear(buf)
  local diff, before = mini(), borrowed[buf]
  borrowed[buf] = nil
  if not diff or not before or not vim.api.nvim_buf_is_valid(buf) then return end
  diff.disable(buf)
  vim.b[buf].minidiff_config = before.config
  -- One that was opened into the review has not had its turn to be enabled.
  if not vim.api.nvim_buf_is_loaded(buf) or not (before.enabled or vim.bo[buf].buflisted) then return end
  diff.enable(buf)
  set_overlay(diff, buf, before.overlay)
end

return M
