-- Listens to Neovim's events, in one repository.
local buffers = require("vetdiff.buffers")
local display = require("vetdiff.display")
local highlights = require("vetdiff.highlights")
local host = require("vetdiff.host")
local keys = require("vetdiff.keys")
local navigate = require("vetdiff.navigate")
local presence = require("vetdiff.presence")
local quickfix = require("vetdiff.quickfix")
local reload = require("vetdiff.reload")
local repo = require("vetdiff.repo")
local review = require("vetdiff.review")
local saves = require("vetdiff.saves")
local state = require("vetdiff.state")

local M = {}

local TYPING_PAUSE_MS = 100

---The buffers that have been opened into the review, and are not yet drawn.
---@type table<integer, true>
local opened = {}

function M.draw_opened()
  local bufs = opened
  opened = {}
  for buf in pairs(bufs) do
    local path, is_new = repo.path_of(buf), not display.file_of(buf)
    if is_new and state.file(path) then
      display.draw(path)
      if vim.api.nvim_get_current_buf() == buf and not navigate.is_on_hunk() then navigate.to_first(buf) end
    elseif is_new then
      keys.unmap(buf)
    end
  end
end

---@param buf integer
local function enter_review(buf)
  if not state.file(repo.path_of(buf)) or display.file_of(buf) then return end
  -- The keys at once, since the next may be typed already. The rest later: a jump from the quickfix list has
  -- yet to place the cursor, and fails if the list changes under it.
  keys.map(buf)
  opened[buf] = true
  vim.schedule(M.draw_opened)
end

---@type table<integer, true>
local due = {}

---@param buf integer
---@param delay integer
local function redraw_soon(buf, delay)
  if due[buf] or not display.file_of(buf) then return end
  due[buf] = true
  vim.defer_fn(function()
    due[buf] = nil
    display.draw_buffer(buf)
  end, delay)
end

local function follow_folder()
  local root = repo.find()
  if not root or root == repo.root or state.active then return end
  if host.is_idle() then
    M.start()
    return
  end
  host.request({ op = "probe" }, function() vim.schedule(follow_folder) end)
end

---@param group integer
local function listen(group)
  ---@param names string|string[]
  ---@param handle fun(buf: integer, name: string)
  ---@param pattern? string
  local function on(names, handle, pattern)
    local function callback(event) handle(event.buf, event.match) end
    vim.api.nvim_create_autocmd(
      names,
      { group = group, pattern = pattern, nested = true, callback = callback }
    )
  end
  on("FocusLost", presence.leave)
  on("FocusGained", presence.arrive)
  on({ "BufEnter", "TermOpen" }, presence.follow_terminal)
  on({ "BufReadPost", "BufNewFile" }, function(buf)
    if not repo.path_of(buf) then return end
    saves.remember(buf)
    enter_review(buf)
    redraw_soon(buf, 0)
  end)
  on("BufUnload", saves.unload)
  on("BufWipeout", buffers.forget)
  -- Later, since an autocommand of the same event may be about to save.
  on(
    { "FocusLost", "BufEnter", "InsertLeave", "TextChanged", "CursorHold", "CmdlineLeave" },
    function() vim.schedule(saves.find_unheard) end
  )
  if vim.fn.exists("##BufModifiedSet") == 1 then
    on("BufModifiedSet", function() vim.schedule(saves.find_unheard) end)
  end
  on("BufDelete", function()
    if state.active then vim.schedule(function() display.draw("") end) end
  end)
  on("FileChangedShell", function(buf)
    local is_expected = repo.path_of(buf) ~= nil and (state.active or review.away or not host.is_idle())
    reload.on_changed(buf, is_expected)
    if is_expected and not reload.is_checking() and not review.away then
      vim.schedule(function() review.refresh("follow") end)
    end
  end)
  on({ "BufWritePre", "FileWritePre", "FileAppendPre" }, saves.before)
  on({ "BufWritePost", "FileWritePost", "FileAppendPost" }, saves.after)
  on({ "TextChanged", "TextChangedI" }, function(buf) redraw_soon(buf, TYPING_PAUSE_MS) end)
  -- By then mini.diff has turned its overlay off, and gitsigns or a language server has mapped its keys.
  on(
    { "BufWinEnter", vim.fn.exists("##LspAttach") == 1 and "LspAttach" or nil },
    function(buf) redraw_soon(buf, 1) end
  )
  on("User", function()
    for _, buf in pairs(display.buffers_by_path()) do
      keys.map(buf)
    end
  end, "GitSignsUpdate")
  on({ "BufWinEnter", "WinEnter", "QuickFixCmdPost" }, quickfix.follow_window)
  on("ColorScheme", highlights.define)
  on("DirChanged", follow_folder)
  on("VimLeavePre", function()
    saves.warn_at_exit()
    saves.stop_host()
  end)
end

---Begins to follow the repository of the current folder. Outside one it does nothing at all.
---@return boolean
function M.start()
  local root, group = repo.find(), vim.api.nvim_create_augroup("vetdiff", {})
  local is_other = root ~= repo.root
  if is_other then
    saves.stop_host()
    if state.active then review.close() end
    repo.root = root
  end
  keys.unmap_global()
  if not root then return false end
  host.on_event = presence.hear
  highlights.define()
  keys.map_global()
  listen(group)
  if not is_other then return true end
  for buf in pairs(repo.buffers()) do
    saves.remember(buf)
  end
  presence.begin()
  return true
end

return M
