-- Accepts and rejects hunks. A decision shows at once, and the host's listing then confirms or corrects it.
local buffers = require("vetdiff.buffers")
local consent = require("vetdiff.consent")
local display = require("vetdiff.display")
local host = require("vetdiff.host")
local keys = require("vetdiff.keys")
local lines = require("vetdiff.lines")
local navigate = require("vetdiff.navigate")
local reload = require("vetdiff.reload")
local repo = require("vetdiff.repo")
local review = require("vetdiff.review")
local say = require("vetdiff.say")
local state = require("vetdiff.state")

local M = {}

local STALE = "%s changed meanwhile, so nothing was decided. Look again."

---@class vetdiff.Choice Some hunks of one file.
---@field file vetdiff.File
---@field hunks vetdiff.Placed[]
---@field rows? vetdiff.Span Only the lines of the hunks that lie in these rows of the buffer.

---@class vetdiff.Decision
---@field action "accept"|"reject"
---@field reason? string
---@field bulk? boolean Whether to pass over hunks that must not be rejected unasked.

---@param choice vetdiff.Choice
---@param decision vetdiff.Decision
---@param range? { from: integer, to: integer }
local function send(choice, decision, range)
  local path, is_reject = choice.file.path, decision.action == "reject"
  local decided, was_decided = state.decided, state.decided[path]
  decided[path], state.written[path] = true, is_reject or state.written[path]
  keys.keep_undo()
  host.request({
    op = "decide",
    action = decision.action,
    ids = vim.tbl_map(function(placed) return placed.hunk.id end, choice.hunks),
    lines = range,
    reason = decision.reason,
    confirmed = state.doubt ~= nil and state.doubt == state.confirmed,
  }, function(reply)
    local buf = vim.fn.bufadd(repo.absolute(path))
    -- A file is not staged for a decision that failed. One that was sent twice has most likely been made.
    decided[path] = not reply.error or reply.resent or (was_decided and decided[path]) or nil
    if reply.error and is_reject and vim.api.nvim_buf_is_loaded(buf) then buffers.distrust(buf) end
    if reply.error and reply.error.code == "HUNK_STALE" then
      if not reply.resent then say.warn(STALE:format(path)) end
    else
      say.reply(reply)
    end
  end)
end

---The cursor is left alone if the person has begun to type or select meanwhile.
---@param path string
---@param row integer
local function move_on(path, row)
  if vim.api.nvim_get_mode().mode == "n" then navigate.onward(path, row) end
end

---Saves the buffer, and decides what the hunks have then become.
---@param choice vetdiff.Choice
---@param decision vetdiff.Decision
---@param buf integer
local function decide_after_saving(choice, decision, buf)
  local path, seen = choice.file.path, buffers.lines(buf)
  -- A save takes in the agent's latest write, which must not be decided unseen.
  host.wait_for_decisions()
  reload.sync(buf, state.written[path])
  if buffers.has_diverged(buf) or not vim.deep_equal(seen, buffers.lines(buf)) then
    say.warn(STALE:format(path))
    review.refresh("follow")
    return
  end
  buffers.save(buf)
  if vim.bo[buf].modified then return end
  local saved = buffers.lines(buf)
  -- A formatter may have run.
  local edits = lines.diff(seen, saved)
  local function follow(span)
    local from, to = lines.follow(span, edits)
    return { from = from, to = to }
  end
  local spans = vim.tbl_map(follow, choice.hunks)
  review.refresh("follow", function()
    local file = display.file_of(buf)
    if not file then return end
    if not vim.deep_equal(saved, buffers.lines(buf)) then
      say.warn(STALE:format(path))
      return
    end
    local hunks = vim.tbl_filter(function(placed)
      return #vim.tbl_filter(function(span) return lines.overlap(span, placed) end, spans) > 0
    end, state.place(file, buf))
    M.decide({ { file = file, hunks = hunks, rows = choice.rows and follow(choice.rows) } }, decision)
  end)
end

---@param choice vetdiff.Choice
---@return boolean
local function cuts_a_hunk(choice)
  local rows, first, last = choice.rows, choice.hunks[1], choice.hunks[#choice.hunks]
  return rows ~= nil and choice.file.status == "modified" and (first.from < rows.from or last.to > rows.to)
end

---@param choice vetdiff.Choice
---@param decision vetdiff.Decision
---@return integer? row Where the hunks were, if they are gone from the screen.
local function decide_file(choice, decision)
  local file, buf = choice.file, display.buffers_by_path()[choice.file.path]
  if buf and buffers.has_diverged(buf) and file.status ~= "deleted" then
    say.warn(("%s has unsaved edits and changed on disk. Run :AgentReview merge first."):format(file.path))
    return
  end
  local is_edited = #vim.tbl_filter(function(placed) return placed.edited end, choice.hunks) > 0
  if
    buf
    and file.status ~= "deleted"
    and (file.outdated or is_edited or (cuts_a_hunk(choice) and vim.bo[buf].modified))
  then
    decide_after_saving(choice, decision, buf)
    return
  end
  if decision.action == "reject" then choice.hunks = consent.rejectable(choice, decision.bulk) end
  if #choice.hunks == 0 then return end
  local rows, row = choice.rows, choice.hunks[1].from
  if rows and cuts_a_hunk(choice) then
    -- The host draws the pieces, so this is shown only when it has answered.
    file.outdated = true
    send(choice, decision, { from = rows.from + 1, to = rows.to })
    review.refresh("follow", function() move_on(file.path, rows.from) end)
    return
  end
  send(choice, decision)
  if buf and decision.action == "reject" and file.status == "modified" then
    buffers.anticipate(
      buf,
      vim.tbl_filter(function(placed) return placed.hunk.kind ~= "file" end, choice.hunks)
    )
  end
  state.remove(file, choice.hunks, decision.action)
  return row
end

---@param choices vetdiff.Choice[]
---@param decision vetdiff.Decision
function M.decide(choices, decision)
  if decision.action == "reject" and not consent.despite_doubt() then return end
  local rows, buffer_of = {}, display.buffers_by_path()
  for _, choice in ipairs(choices) do
    if #choice.hunks > 0 then rows[choice.file.path] = decide_file(choice, decision) end
  end
  if next(rows) == nil then return end
  display.draw(#choices == 1 and choices[1].file.path or nil)
  for path, row in pairs(rows) do
    move_on(path, row)
  end
  for _, choice in ipairs(decision.action == "reject" and choices or {}) do
    local path = choice.file.path
    -- At once, or a save typed next would bring the rejected file back.
    if choice.file.status == "added" and rows[path] and buffer_of[path] then
      buffers.close(buffer_of[path])
    end
  end
  review.refresh("follow")
end

return M
