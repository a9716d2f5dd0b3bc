-- Plays at random while rules.toml is edited at random, and prints the screens that it saw.

local text, values, names = console.read("rules.toml"), {}, {}

for name, value in text:match("^(.-)%[limits%]"):gmatch("\n([%w_]+) = ([^\n]+)") do
  local limit = text:match("\n" .. name .. " = ({[^\n]+)") or ""
  local low, high = limit:match("min = (%d+), max = (%d+)")
  local list = { value }
  if value == "true" or value == "false" then list = { "true", "false" } end
  if low then list = { low, high, low + 1, high - 1, low + 0.5, (low + high) // 2 } end
  for choice in (limit:match("choices = (%b[])") or ""):gmatch('"%w+"') do
    table.insert(list, choice)
  end
  values[name], names[#names + 1] = list, name
end

local function any(list) return list[math.random(#list)] end

local BUTTONS = { "a", "a", "x", "x", "x", "b", "up", "down", "left", "right" }
local seen = {}

math.randomseed(5)
for turn = 1, 3000 do
  if turn % 6 == 0 then
    local name = any(names)
    local line = ("\n%s = %s"):format(name, any(values[name]))
    local edited = text:gsub("\n" .. name .. " = [^\n]+", line, 1)
    -- A fraction may be refused where the rule is whole.
    if console.edit("rules.toml", edited) then
      text = edited
    else
      assert(line:find("%.5$") and console.edit("rules.toml", text), line)
    end
  end
  -- Half of the time it follows hints from a fresh start, so that games end.
  if turn % 500 == 250 then
    console.restart({ preset = "default" })
    console.tap("a")
  end
  local now = console.inspect()
  seen[now.screen] = true
  if now.legal and now.legal[1] and turn % 2 == 0 then
    local cell, pixels = any(now.legal), now.size > 6 and 22 or 28
    local middle = now.size / 2 + 0.5
    console.mouse(97 + (cell.x - middle) * pixels, 110 + (cell.y - middle) * pixels, true)
  elseif turn % 9 == 0 then
    console.mouse(math.random(-9, 265), math.random(-9, 200), true)
  end
  console.tap(turn % 500 >= 250 and "x" or any(BUTTONS))
  console.release("mouse_left")
  console.step()
end

for screen in pairs(seen) do
  print(screen)
end
