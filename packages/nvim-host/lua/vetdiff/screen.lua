-- What the overlay and the hints need to know of the windows.
local M = {}

local MIN_WIDTH = 20

---The width of the text in a buffer's narrowest window. Nil when there is no screen.
---@param buf integer
---@return integer?
function M.width_of(buf)
  if #vim.api.nvim_list_uis() == 0 then return nil end
  local width = vim.o.columns
  for _, win in ipairs(vim.fn.win_findbuf(buf)) do
    local info = vim.fn.getwininfo(win)[1]
    width = math.min(width, info.width - info.textoff)
  end
  return math.max(width, MIN_WIDTH)
end

---Neovim does not scroll to virtual lines above the first line, even with the cursor on it.
function M.reveal_top()
  if vim.fn.line(".") ~= 1 or vim.api.nvim_get_mode().mode ~= "n" then return end
  vim.cmd(("normal! %d\25"):format(math.max(1, vim.fn.winheight(0) - 2)))
end

return M
