-- Draws the words over the game: the title, the firefly count, the clock and the result.

local level = require("level")
local timer = require("cartwheel.timer")
local ui = require("cartwheel.ui")

local CENTER = gfx.WIDTH / 2
local FIREFLY_TILE = assert(level.find("firefly").tile)

local hud = {}

---@param game Game
---@return string
local function tally(game)
  local total = 0
  for _, thing in ipairs(game.things) do
    if thing.object.class == "firefly" then total = total + 1 end
  end
  return game.fireflies .. " of " .. total
end

local function draw_title()
  gfx.text("Wick", CENTER, 30, 14, { align = "center", scale = 3, outline = 24 })
  ui.text("Night is coming. Light the lighthouse!", CENTER, 72, 3, "center", 24)
  ui.hints({ { { "left", "right" }, "Run" }, { "a", "Jump" } }, CENTER, 202)
end

---@param game Game
local function draw_result(game)
  ui.panel(40, 22, 176, 66)
  ui.text("The ships are safe!", CENTER, 27, 14, "center")
  ui.text(tally(game) .. " fireflies", CENTER, 42, 3, "center")
  local times = timer.clock(game.frames, true) .. "   Best " .. timer.clock(game.best, true)
  ui.text(times, CENTER, 54, 3, "center")
  ui.hints({ { "a", "Play again" } }, CENTER, 70)
end

---@param game Game
function hud.draw(game)
  if game.frames == 0 then
    draw_title()
  elseif game.won then
    draw_result(game)
  else
    gfx.tile(level.map, FIREFLY_TILE, 2, 2)
    ui.text(tally(game), 19, 4, 15, "left", 24)
    ui.text(timer.clock(game.frames), gfx.WIDTH - 6, 4, 3, "right", 24)
  end
end

return hud
