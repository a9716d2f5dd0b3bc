-- The view of the lighthouse across the bay, which the title and the ending share.

local cast = require("view.cast")
local hero = require("hero")
local weather = require("view.weather")

local vista = { LAMP_X = 214, LAMP_Y = 78, SEA = 176 }

---Draws a picture of the bay above its reflection.
---@param picture gfx.Image
---@param wick_at { x: number, y: number }
---@param afloat? fun() draws what is on the water
function vista.draw(picture, wick_at, afloat)
  gfx.blit(picture, 0, 0)
  if afloat then afloat() end
  cast.draw_wick(hero.new(wick_at))
  weather.draw_sea(vista.SEA, 0x48309a)
end

function vista.draw_beam()
  local x, y, turn = vista.LAMP_X, vista.LAMP_Y, math.cos(sys.frame() / 70)
  -- The beam always runs off the screen, and widens as it swings towards the player.
  local tip, half = turn > 0 and x - 256 or x + 256, 12 / math.max(math.abs(turn), 0.1)
  gfx.blend("add", 0.32 * math.abs(turn))
  for size = 1, 2 do
    gfx.triangle_fill(x, y, tip, y - half * size, tip, y + half * size, 14)
    gfx.circle_fill(x, y, 10 * size, 14)
  end
  gfx.blend()
  gfx.rect_fill(x - 5, y - 4, 11, 9, 15)
end

return vista
