-- The plugin's highlight groups.
local M = {}

local LINKS =
  { AgentReviewSeparator = "NonText", AgentReviewCount = "Number", AgentReviewNote = "WarningMsg" }
local COLOURS = {
  AgentReviewKey = {
    dark = "gui=bold cterm=bold guifg=#e5c07b ctermfg=180",
    light = "gui=bold cterm=bold guifg=#8a6500 ctermfg=94",
  },
  AgentReviewLabel = {
    dark = "gui=italic cterm=italic guifg=#7aa2f7 ctermfg=111",
    light = "gui=italic cterm=italic guifg=#2457b8 ctermfg=25",
  },
  AgentReviewAdd = { dark = "guibg=#1b3524 ctermbg=22", light = "guibg=#cdeed3 ctermbg=194" },
  AgentReviewAddWord = {
    dark = "gui=bold cterm=bold guibg=#2b6139 ctermbg=28",
    light = "gui=bold cterm=bold guibg=#94d9a2 ctermbg=157",
  },
  AgentReviewDelete = { dark = "guibg=#432127 ctermbg=52", light = "guibg=#fad4d6 ctermbg=224" },
  AgentReviewDeleteWord = {
    dark = "gui=bold cterm=bold guibg=#7a2f39 ctermbg=124",
    light = "gui=bold cterm=bold guibg=#f2a3a8 ctermbg=217",
  },
}

---How each group that we defined is listed, which tells ours from the person's.
---@type table<string, string>
local own = {}

---Follows 'background', which a terminal may report late, and leaves the person's own colours alone.
function M.define()
  for group, target in pairs(LINKS) do
    vim.cmd(("highlight default link %s %s"):format(group, target))
  end
  for group, colours in pairs(COLOURS) do
    local function listing()
      return vim.fn.hlexists(group) == 1 and vim.fn.execute("highlight " .. group) or ""
    end
    local before = listing()
    if before == own[group] or before == "" or before:find("cleared") then
      vim.cmd(("highlight %s %s"):format(group, colours[vim.o.background]))
      own[group] = listing()
    end
  end
end

return M
