-- Keeps something of every kind alive, and mixes all of it into each frame's picture and generator.

local STEP = 1
local sum, total = 0, 0
local things, ages, seen = {}, {}, setmetatable({}, { __mode = "k" })
local canvas = gfx.new_image(32, 32)
local sheet = gfx.image("sheet.png", { cell = { 8, 8 } })
local map = gfx.tilemap("level.tmx")
local width = rules.width

local function mix(number) sum = (sum * 31 + number) % 1000003 end

local function counter(start)
  return function()
    start = start + STEP
    return start
  end
end

-- It waits inside pcall, gmatch, pairs and a variable that has yet to be closed.
local script = coroutine.wrap(function()
  local open = 0
  things.peek = function() return open end
  while true do
    pcall(function()
      local _ <close> = setmetatable({}, { __close = things.peek })
      for word in ("a long sentence of several words, and then some more "):rep(2):gmatch("%a+") do
        for index, letter in pairs({ word:byte(1, -1) }) do
          open = open + index
          coroutine.yield(letter)
        end
      end
      error("again")
    end)
  end
end)

function _update()
  local frame = sys.frame()
  total = total + STEP
  mix(script() + things.peek() + width)
  if input.pressed("a") or frame % 7 == 0 then
    local thing = { count = counter(math.random(100)), text = ("x"):rep(frame % 90) }
    table.insert(things, thing)
    ages[thing], seen[thing] = frame, true
  end
  if #things > 40 then ages[table.remove(things, 1)] = nil end
  for _, thing in ipairs(things) do
    mix(thing.count() + ages[thing] + #thing.text)
  end
  if frame % 50 == 20 then
    mix(require("late").next())
    map:set(frame % 2, 0, frame % 3 + 1, "walls")
    audio.music("tune")
    audio.tone(200 + sum % 200, 70)
    gfx.palette(40, sum)
  end
  if input.down("right") then mix(1) end
  for _ = 0, sum % 3 do
    math.random()
  end
end

function _draw()
  gfx.target(canvas)
  gfx.pixel(sum % 32, sum // 32 % 32, sum % 41)
  gfx.target()
  gfx.clear(1)
  gfx.map(map, 100, 100)
  gfx.blit(canvas, 10, 40)
  gfx.sprite(sheet, 2, sum % 200, 80)
  gfx.text(sum .. " " .. tostring(things[#things]), 10, 10, 7)
end

function _inspect() return { sum = sum, total = total, width = width, marked = scores.marked() } end
