-- Edits and changes of rule reach the level in progress.

local player = require("tests.support.player")
local routes = require("tests.support.routes")

-- Saves a file with one piece of text replaced, and checks that the same game goes on.
local function edit(path, old, new)
  local before, text = console.inspect(), console.read(path)
  local first, last = text:find(old, 1, true)
  assert(console.edit(path, text:sub(1, first - 1) .. new .. text:sub(last + 1)))
  local after = console.inspect()
  assert(after.frames == before.frames and after.wick.x == before.wick.x)
  assert(#console.stale() == 0, "something is stale")
end

test("a tile painted in Tiled is a wall at once", function()
  player.start(1)
  player.press("R10")
  -- The ground is the map's last layer of tiles. Paint column 9 of row 9, which is at x = 144.
  local rows = console.read("maps/coast.tmx"):match('name="ground".-"csv">\n(.-)</data>')
  local before, after = rows:match("^(" .. ("[^\n]*\n"):rep(9) .. ("%d+,"):rep(9) .. ")%d+(.*)")
  edit("maps/coast.tmx", rows, before .. "1" .. after)
  player.press("R60")
  assert(player.wick().x + player.wick().w == 144)
end)

test("an object moved in Tiled moves, and a caught firefly stays caught", function()
  player.start(1)
  player.press("R10")
  edit("maps/coast.tmx", 'x="672" y="64"', 'x="140" y="160"')
  player.press("R30")
  assert(#console.inspect().fireflies == 1)
  edit("maps/coast.tmx", 'x="140" y="160"', 'x="190" y="160"')
  player.press("R30")
  assert(#console.inspect().fireflies == 1)
end)

test("an object added in Tiled acts at once, in a level reached by playing", function()
  player.confirm()
  player.press(routes.coast .. " -100 A1 R10 -10")
  local mushroom = '<object id="99" type="mushroom" x="60" y="244" width="24" height="12"/>'
  edit("maps/wood.tmx", "</objectgroup>", mushroom .. "</objectgroup>")
  console.step(2)
  assert(player.wick().dy < -rules.fall_speed)
end)

test("an edit of hero.lua changes the jump that Wick is in", function()
  player.start(1)
  player.press("R10 RA10")
  edit("hero.lua", "direction * rules.run_speed", "direction * 0.5")
  edit("hero.lua", "w = 8, h = 13", "w = 6, h = 13")
  player.press("RA8")
  local wick = player.wick()
  assert(wick.dx == 0.5 and wick.w == 6 and wick.air_frames > 0)
end)

test("no rule faults a level, at either of its limits", function()
  local LIMITS = "\n([%w_]+) = { min = ([%d.]+), max = ([%d.]+)"
  local function scramble()
    if console.frame() % 90 ~= 1 then return end
    for name, min, max in console.read("rules.toml"):gmatch(LIMITS) do
      console.eval(("sys.set_rule(%q, %s)"):format(name, math.random(2) == 1 and min or max))
    end
  end
  for number = 1, 8 do
    player.start(number)
    player.press("R40 RA30 R10 RA30 R60 RA30 L20 LA30 R50 RA30 R10 RA60", scramble)
  end
end)
