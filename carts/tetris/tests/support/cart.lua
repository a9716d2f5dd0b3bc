-- Works the whole cart through its buttons.
local cart = {}

function cart.tap(buttons)
  for button in buttons:gmatch("%S+") do
    console.tap(button)
  end
  return console.inspect()
end

function cart.start(options)
  console.restart(options or {})
  local now = cart.tap("a")
  assert(now.state == "playing")
  return now
end

-- Saves a file with the first match of a pattern replaced.
function cart.replace(path, pattern, replacement)
  local text, count = console.read(path):gsub(pattern, function() return replacement end, 1)
  assert(count == 1, path .. " has no " .. pattern)
  assert(console.edit(path, text))
end

-- Saves rules.toml with a new value, written as TOML.
function cart.set_rule(name, value)
  cart.replace("rules.toml", "\n" .. name .. " = [^\n]*", ("\n%s = %s"):format(name, value))
end

function cart.set_shape(kind, picture)
  cart.replace(
    "rules.toml",
    "\n" .. kind .. ' = """.-"""',
    ('\n%s = """%s"""'):format(kind, picture)
  )
end

-- Adds a field to what `_inspect` gives.
function cart.expose(name, expression)
  cart.replace(
    "main.lua",
    "  seen.background =",
    ("  seen.%s = %s\n  seen.background ="):format(name, expression)
  )
end

-- The falling piece's bounds.
function cart.bounds()
  local box = { left = math.huge, right = 0, top = math.huge, bottom = -math.huge }
  for _, cell in ipairs(console.inspect().piece.cells) do
    box.left, box.right = math.min(box.left, cell.x), math.max(box.right, cell.x)
    box.top, box.bottom = math.min(box.top, cell.y), math.max(box.bottom, cell.y)
  end
  return box
end

function cart.top_out()
  for _ = 1, 200 do
    local now = cart.tap("a")
    if now.state ~= "playing" then return now end
  end
  error("the game never ended")
end

-- Starts a game of bars half as wide as the well, for `clear_line`.
function cart.start_easy(changes)
  changes.width, changes.shapes = 6, {}
  for kind in ("IOTSZJL"):gmatch(".") do
    changes.shapes[kind] = "... ### ..."
  end
  return cart.start({ rules = changes })
end

function cart.clear_line() return cart.tap("left a right right a") end

return cart
