-- Reviews what a coding agent did while you were away, hunk by hunk. See `:help vetdiff`.
-- This is the only public module, and all that loads while Neovim starts.
local M = {}

---@param call vim.api.keyset.create_user_command.command_args
local function run(call)
  require("vetdiff.saves").find_unheard()
  require("vetdiff.events").draw_opened()
  require("vetdiff.review").catch_up()
  -- Catching up may have moved the cursor on.
  if call.range == 0 then
    call.line1, call.line2 = vim.fn.line("."), vim.fn.line(".")
  end
  require("vetdiff.commands").run(call)
end

---Outside a git repository it only defines `:AgentReview`.
---@param options? vetdiff.Options
function M.setup(options)
  require("vetdiff.config").set(options)
  vim.g.loaded_vetdiff = true
  vim.api.nvim_create_user_command("AgentReview", run, {
    nargs = "*",
    range = true,
    bang = true,
    complete = function(lead, line) return require("vetdiff.commands").complete(lead, line) end,
    desc = "Review an agent's hunks",
  })
  if vim.v.vim_did_enter == 1 then
    require("vetdiff.events").start()
    return
  end
  if not require("vetdiff.repo").find() then return end
  vim.api.nvim_create_autocmd({ "VimEnter", "FocusLost", "FocusGained" }, {
    group = vim.api.nvim_create_augroup("vetdiff", {}),
    callback = function(event)
      if event.event == "VimEnter" then
        vim.schedule(function() require("vetdiff.events").start() end)
      elseif require("vetdiff.events").start() then
        vim.api.nvim_exec_autocmds(event.event, { group = "vetdiff" })
      end
    end,
  })
end

---The number of hunks that the open review has left, or 0.
---@return integer
function M.count() return package.loaded["vetdiff.state"] and require("vetdiff.state").count() or 0 end

---For a statusline: `3 hunks`, `3 hunks, 1 issue`, or nothing outside a review.
---@return string
function M.status() return M.count() > 0 and require("vetdiff.state").summary() or "" end

return M
