-- The Node process that does all work on git and the disk. A request is kept until it is answered, so one
-- that the host died over is sent again to the next.
local process = require("vetdiff.process")

local M = {}

---@class vetdiff.Sent
---@field seq integer
---@field request { op: string }
---@field on_reply? fun(reply: vetdiff.Reply)
---@field resent? boolean
---@field notice? string

local MAX_DEATHS = 3
-- These change nothing, so nobody has to wait for them.
local READS = { probe = true, list = true, feedback = true, ask_model = true, rest = true }
-- A save that overtook one of these would be written over, or make it fail.
local DECISIONS = { decide = true, undo = true, fix = true, stage = true }
local WAIT_MS = 10000

---@type string?
M.last_error = nil
---Hears all but replies, and `died` when the process has.
---@type fun(event: vetdiff.Event|{ type: "died" })
M.on_event = function() end

---@type integer?
local channel = nil
---@type vetdiff.Sent[]
local unanswered = {}
local seq, deaths, attended = 0, 0, false

---@param problem string
local function give_up(problem)
  local failed = unanswered
  M.last_error, unanswered, deaths = problem, {}, 0
  local error = { code = "HOST_FAILED", message = problem, hint = "See :checkhealth vetdiff." }
  for _, sent in ipairs(failed) do
    if sent.on_reply then sent.on_reply({ error = error }) end
  end
end

---@param job integer
---@param problem string
local function on_exit(job, problem)
  if job ~= channel then return end
  channel, deaths, M.last_error = nil, deaths + 1, problem
  if deaths >= MAX_DEATHS then
    give_up(problem)
    return
  end
  M.resend()
  M.on_event({ type = "died" })
end

local function start()
  local job, problem = process.start(attended, on_exit)
  channel = job
  if problem then give_up(problem) end
end

---@param sent vetdiff.Sent
local function send(sent)
  if not channel then start() end
  -- If the process is dying, its exit brings the request round again.
  if channel then pcall(vim.rpcnotify, channel, "request", sent.seq, sent.request) end
end

function M.resend()
  for _, sent in ipairs(vim.list_slice(unanswered, 1, #unanswered)) do
    sent.resent = true
    -- A second undo would take back a second decision.
    if sent.request.op == "undo" then
      sent.request, sent.notice = { op = "probe" }, "vetdiff's host ended, so the undo may not have happened."
    end
    if #unanswered > 0 then send(sent) end
  end
end

---Requests are carried out in order. This never waits.
---@param request { op: string, [string]: any }
---@param on_reply? fun(reply: vetdiff.Reply)
function M.request(request, on_reply)
  seq = seq + 1
  local sent = { seq = seq, request = request, on_reply = on_reply }
  table.insert(unanswered, sent)
  send(sent)
end

---Called by the host.
---@param event vetdiff.Event
function M.receive(event)
  -- The call may arrive while Neovim waits for a key or draws, when buffers must not change.
  vim.schedule(function()
    if event.type ~= "reply" then
      M.on_event(event)
      return
    end
    if not unanswered[1] or unanswered[1].seq ~= event.seq then return end
    local sent = table.remove(unanswered, 1)
    local request = sent.request
    attended = attended or request.op == "leave" or request.op == "snapshot" or request.end_turn == true
    deaths, event.resent, event.notices = 0, sent.resent, sent.notice and { sent.notice } or event.notices
    if sent.on_reply then sent.on_reply(event) end
  end)
end

---Whether a request that changes something is still unanswered.
---@return boolean
function M.is_writing()
  for _, sent in ipairs(unanswered) do
    if not READS[sent.request.op] then return true end
  end
  return false
end

---Whether a request of one of these kinds is still unanswered.
---@param ops table<string, boolean>
---@return boolean
function M.is_doing(ops)
  for _, sent in ipairs(unanswered) do
    if ops[sent.request.op] then return true end
  end
  return false
end

---Holds Neovim, for a step that must not overtake the host. Replies are heard meanwhile.
---@param is_busy fun(): boolean
function M.wait_while(is_busy)
  if is_busy() then vim.wait(WAIT_MS, function() return not is_busy() end, 2) end
end

function M.wait_for_decisions()
  M.wait_while(function() return M.is_doing(DECISIONS) end)
end

---@return boolean
function M.is_idle() return #unanswered == 0 end

---Whether this Neovim has opened or shown a turn.
---@return boolean
function M.has_attended() return attended end

---Lets the process finish what it was asked, and end.
function M.stop()
  local job = channel
  channel, unanswered, attended = nil, {}, false
  if not job then return end
  vim.fn.chanclose(job)
  -- Whatever follows Neovim's exit must not find the host still at work in the repository.
  vim.fn.jobwait({ job }, 2000)
end

---The client corrupts text that is not UTF-8, so a path's other bytes travel as `%XX`.
---@param path string
---@return string
function M.encode(path)
  return (path:gsub("[%%\128-\255]", function(byte) return ("%%%02x"):format(byte:byte()) end))
end

---@param path string
---@return string
function M.decode(path)
  return (path:gsub("%%(%x%x)", function(hex) return string.char(tonumber(hex, 16)) end))
end

return M
