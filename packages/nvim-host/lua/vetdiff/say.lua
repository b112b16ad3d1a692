-- Tells the person something without ever making them press Enter, since most news comes while they type.
local M = {}

---@type string[]
local waiting = {}
local level = 0

local RETRY_MS = 200

local function flush()
  local is_stock = debug.getinfo(vim.notify, "S").source:find("vim/_") ~= nil
  -- It would write over what the person is typing on the command line.
  if is_stock and vim.api.nvim_get_mode().mode:find("^[cr]") then
    vim.defer_fn(flush, RETRY_MS)
    return
  end
  local text, gravest = table.concat(waiting, " "):gsub("%s*\n%s*", " "), level
  waiting, level = {}, 0
  if not is_stock then
    vim.notify(text, gravest, { title = "Agent Review" })
    return
  end
  -- Unlike the stock vim.notify, this shortens a long line. :messages has it whole.
  local colour = gravest >= vim.log.levels.WARN and "WarningMsg" or "None"
  local shortmess = vim.o.shortmess
  vim.cmd("noautocmd set shortmess+=T")
  vim.cmd(("redraw | echohl %s | echomsg %s | echohl None"):format(colour, vim.fn.string(text)))
  vim.cmd("noautocmd let &shortmess = " .. vim.fn.string(shortmess))
end

---@param text string
---@param how_grave integer
local function add(text, how_grave)
  if #waiting == 0 then vim.schedule(flush) end
  if not vim.tbl_contains(waiting, text) then table.insert(waiting, text) end
  level = math.max(level, how_grave)
end

---@param text string
function M.info(text) add(text, vim.log.levels.INFO) end

---@param text string
function M.warn(text) add(text, vim.log.levels.WARN) end

---Passes on a reply's error and notices.
---@param reply vetdiff.Reply
---@return boolean succeeded
function M.reply(reply)
  if reply.error then M.warn(reply.error.message .. " " .. reply.error.hint) end
  for _, notice in ipairs(reply.notices or {}) do
    M.warn(notice)
  end
  return reply.error == nil
end

---@param count integer
---@param noun string
---@return string
function M.plural(count, noun) return ("%d %s%s"):format(count, noun, count == 1 and "" or "s") end

return M
