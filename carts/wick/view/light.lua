-- Light: a warm halo round each flame, and the darkness of a map whose `dark` property is set.

-- The darkness and then each ring of light, from the outside in. They multiply the screen.
local SHADES = { 0x38385c, 0x686080, 0xb8a4a4, 0xffffff }

local mask = gfx.new_image(gfx.WIDTH, gfx.HEIGHT)
local light = {}

---@param game wick.Game
---@return { x: number, y: number, radius: number }[]
local function find_lights(game)
  local wick = game.wick
  local reach = rules.light_radius * (wick.can_flare and 1 or 0.7) * (1 - wick.damp * 0.7)
  local lights = { { x = wick.x + 4, y = wick.y, radius = wick.out_frames > 0 and 0 or reach } }
  for _, thing in ipairs(game.things) do
    local radius = thing.properties.glow
    if thing.class == "firefly" and game.used[thing.id] then radius = nil end
    if thing.class == "lantern" or thing.class == "beacon" then
      radius = game.used[thing.id] and math.min(24 + thing.age * 4, 96) or 32
    end
    local x, y = thing.x + thing.w / 2, thing.y + thing.h - (thing.tile and 8 or 19)
    if radius then table.insert(lights, { x = x, y = y, radius = radius }) end
  end
  return lights
end

---Draws under the level's camera.
---@param game wick.Game
---@param view { x: number, y: number }
function light.draw(game, view)
  local is_dark, flicker = game.map:properties().dark, math.sin(sys.frame() / 7)
  local lights = find_lights(game)
  -- The rings are gathered in an image first, so that overlapping lights merge.
  gfx.target(mask)
  gfx.camera(view.x, view.y)
  gfx.clear(is_dark and gfx.color(SHADES[1]) or nil)
  for ring = 1, is_dark and 3 or 2 do
    local color = gfx.color(is_dark and SHADES[ring + 1] or 0x1a0e02 * ring)
    local share = is_dark and 1.2 - ring * 0.2 or 0.42 - ring * 0.12
    for _, each in ipairs(lights) do
      gfx.circle_fill(each.x, each.y, each.radius * share + flicker, color)
    end
  end
  gfx.target()
  gfx.blend(is_dark and "multiply" or "add", 1)
  gfx.blit(mask, view.x, view.y)
  gfx.blend()
end

return light
