std = "lua54"
max_line_length = 100
exclude_files = { "target", "sdk/stubs", "**/.cartwheel", "**/node_modules" }
globals = { "_init", "_update", "_draw", "_inspect", "_reload" }
read_globals = { "gfx", "input", "audio", "rules", "save", "scores", "sys" }
files["**/tests/**/*.lua"] = { read_globals = { "console", "test" } }
