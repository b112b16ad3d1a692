-- Follows focus, buffers and the host, in one repository.
local buffers = require("vetdiff.buffers")
local config = require("vetdiff.config")
local display = require("vetdiff.display")
local hints = require("vetdiff.hints")
local host = require("vetdiff.host")
local keys = require("vetdiff.keys")
local navigate = require("vetdiff.navigate")
local quickfix = require("vetdiff.quickfix")
local repo = require("vetdiff.repo")
local review = require("vetdiff.review")
local saves = require("vetdiff.saves")
local say = require("vetdiff.say")
local state = require("vetdiff.state")

local M = {}

local TYPING_PAUSE_MS = 100
local in_terminal, has_left, last_failure = false, false, ""

---What happens by itself says only once that it cannot.
---@param reply vetdiff.Reply
---@return boolean succeeded
local function report_once(reply)
  local failure = reply.error and reply.error.message or ""
  if failure ~= last_failure then say.reply(reply) end
  last_failure = failure
  return reply.error == nil
end

local function leave()
  saves.find_unheard()
  if review.away then return end
  review.away, has_left = true, true
  host.request({ op = "leave", reviewing = state.active }, report_once)
end

---@param occasion vetdiff.Occasion
local function resume(occasion)
  host.request({ op = "probe" }, function(reply)
    if not report_once(reply) then return end
    -- Edits since a turn that ended before this Neovim began are not known to be an agent's.
    local is_due = reply.waiting == "hunks" or (occasion == "arrive" and reply.waiting == "no-snapshot")
    if is_due or (has_left and occasion == "arrive") then review.refresh(occasion) end
  end)
end

local function arrive()
  saves.find_unheard()
  if in_terminal then return end
  review.away = false
  if last_failure == "" and (has_left or host.has_attended()) then
    review.refresh("arrive")
    return
  end
  resume("arrive")
end

local function follow_terminal()
  local was_in_terminal = in_terminal
  in_terminal = config.options.terminal == true and vim.bo.buftype == "terminal"
  if in_terminal then
    leave()
    return
  end
  if was_in_terminal then arrive() end
end

---@param event vetdiff.Event|{ type: "died" }
local function hear(event)
  saves.find_unheard()
  if event.type == "issues" then
    local had_none = #state.issues == 0
    state.issues = state.active and event.issues or review.is_listing() and event.issues or {}
    if state.active and not review.is_listing() and not (had_none and #state.issues == 0) then
      display.draw()
    end
  elseif event.type == "model" or event.type == "warning" then
    if event.state then state.model_is_reading = event.state == "running" end
    say[(event.state == "running" or event.state == "done") and "info" or "warn"](event.text)
    display.announce()
  elseif event.type == "died" then
    state.model_is_reading = false
    if state.active then review.refresh("follow") end
  elseif event.what == "turn" then
    -- A hook or the CLI has acted: there may be a turn to review, or a reject to follow.
    review.refresh("follow")
    if not state.active then resume("notice") end
  elseif state.active then
    review.refresh("follow")
  end
end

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
  on("FocusLost", leave)
  on("FocusGained", arrive)
  on({ "BufEnter", "TermOpen" }, follow_terminal)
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
    buffers.on_changed(buf, is_expected)
    if is_expected and not buffers.is_checking() and not review.away then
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
  on("ColorScheme", hints.define_highlights)
  on("DirChanged", follow_folder)
  on("VimLeavePre", saves.stop_host)
end

---Begins to follow the repository of the current folder. Outside one it does nothing at all.
---@return boolean
function M.start()
  local root, group = repo.find(), vim.api.nvim_create_augroup("vetdiff", {})
  local is_other = root ~= repo.root
  if is_other then
    saves.stop_host()
    if state.active then review.close() end
    repo.root, has_left, review.away = root, false, false
  end
  keys.unmap_global()
  if not root then return false end
  host.on_event = hear
  hints.define_highlights()
  keys.map_global()
  listen(group)
  if not is_other then return true end
  for buf in pairs(repo.buffers()) do
    saves.remember(buf)
  end
  -- This also starts the host, which must be ready by the time that the person first leaves.
  resume("notice")
  follow_terminal()
  return true
end

return M
