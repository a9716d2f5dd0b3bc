-- Uses everything that is hard to snapshot or reload, and draws all of it into the screen.

local Beast = require("beast")
local keeper = require("keeper")

local STRIDE <const> = 1
local beasts, tags = {}, {}
local words = (("one two three "):rep(400)):gmatch("%a+")
local noticed = setmetatable({}, { __mode = "k" })
local digest, caught, cursor = 0, nil, nil

---@param value any
local function mix(value)
  for _, byte in ipairs({ tostring(value):byte(1, -1) }) do
    digest = (digest * 31 + byte) % 1000003
  end
end

local function adopt()
  local beast = Beast.new(math.random(256), math.random(200))
  local born = sys.frame()
  beasts[beast] = function() return sys.frame() - born end
  noticed[beast], tags["tag" .. math.random(60)] = true, born
end

function _init()
  for _ = 1, 8 do
    adopt()
  end
end

function _update()
  if input.pressed("a") then adopt() end
  for beast, age in pairs(beasts) do
    beast:walk(STRIDE)
    mix(beast)
    if age() > 90 and input.down("b") then beasts[beast] = nil end
    mix(noticed[beast])
  end
  cursor = next(tags, cursor)
  mix(cursor)
  mix(words())
  mix(keeper.work())
  -- An error from the console is kept from one frame to the next.
  mix(caught)
  caught = select(2, pcall(gfx.pixel, "frame " .. sys.frame()))
  if sys.frame() >= 20 then mix(require("visitor").look()) end
  if input.down("x") and input.down("y") then error("the keeper slipped") end
end

function _draw()
  gfx.clear(0)
  for beast in pairs(beasts) do
    gfx.circle_fill(beast.x, beast.y, 3, 6)
  end
  gfx.text(digest, 4, 210, 3)
end
