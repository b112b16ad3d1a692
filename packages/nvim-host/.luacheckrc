std = "luajit"
-- Writable, since options and variables are set by assigning to its fields.
globals = { "vim" }
read_globals = { "MiniDiff" }
-- StyLua decides where lines break.
max_line_length = false
