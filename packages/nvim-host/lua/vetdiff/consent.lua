-- Asks before a reject that may take more than the agent's work.
local say = require("vetdiff.say")
local state = require("vetdiff.state")

local M = {}

---@param question string
---@return boolean
local function confirm(question) return vim.fn.confirm(question, "&Yes\n&No", 2, "Warning") == 1 end

---The hunks that a reject may take, after asking where that is needed.
---@param choice vetdiff.Choice
---@param bulk? boolean
---@return vetdiff.Placed[]
function M.rejectable(choice, bulk)
  local file = choice.file
  if file.protected then
    say.warn(("%s was left alone: %s."):format(file.path, file.protected))
    return {}
  end
  local rows, whole = choice.rows, choice.hunks[1]
  if rows and file.status == "added" and rows.to - rows.from < whole.to then
    return confirm("A new file is decided whole. Remove it?") and choice.hunks or {}
  end
  local own = vim.tbl_filter(function(placed) return not placed.hunk.mixed end, choice.hunks)
  if #own == #choice.hunks then return own end
  if not bulk then
    return confirm("This holds your own edits too. Reject them as well?") and choice.hunks or {}
  end
  say.warn(("Left %s of %s with your own edits."):format(say.plural(#choice.hunks - #own, "hunk"), file.path))
  return own
end

---Whether a reject may go ahead, when the hunks as a whole are in doubt. Each reason is asked about once.
---@return boolean
function M.despite_doubt()
  if not state.doubt or state.doubt == state.confirmed then return true end
  if not confirm(state.doubt .. " Reject all the same?") then return false end
  state.confirmed = state.doubt
  return true
end

return M
