-- The picture behind everything: a shipped one, or the player's own, which the console supplies.
-- Unless the player has chosen one, it changes with the stage, has weather, and reddens in danger.
local look = require("view.look")
local mood = require("view.mood")
local notice = require("view.notice")
local weather = require("view.weather")

local backdrop = {}

local SHIPPED = {
  harbour = gfx.image("art/harbour.png"),
  peaks = gfx.image("art/peaks.png"),
  dunes = gfx.image("art/dunes.png"),
  reef = gfx.image("art/reef.png"),
  orbit = gfx.image("art/orbit.png"),
}
local PLAIN, DANGER = 1, 5
local DISSOLVE_FRAMES = 60

-- `tried` keeps a missing picture from being asked for, and reported, every frame.
local own = { image = nil, tried = false }
-- The stage's scene, the one that it is dissolving from, and the frames since it began to.
---@type string?, string?
local scene, scene_before = nil, nil
local scene_age = 0
-- The weather's clock, which runs fast in danger.
local wind = 0

---@param name string
---@return boolean loaded else the player is told why not
local function fetch(name)
  local image, message = gfx.picture(name)
  if message then notice.show(message) end
  own.image, own.tried = image or own.image, own.tried or image ~= nil
  return image ~= nil
end

---@return string? name of the player's own picture, once one has been chosen
function backdrop.picture()
  local name = save.read("picture")
  return type(name) == "string" and name or nil
end

---Makes one of the player's pictures the background, if it is a picture.
---@param name string
function backdrop.choose(name)
  if not fetch(name) then return end
  save.write("picture", name)
  sys.set_rule("background", "own")
end

function backdrop.update()
  local dropped = sys.dropped_picture()
  if dropped then backdrop.choose(dropped) end
  if rules.background == "own" and not own.tried then
    own.tried = true
    local name = backdrop.picture()
    if name then fetch(name) end
  end
end

---@param match Match?
---@return string choice of the `background` rule, with "auto" worked out
function backdrop.choice(match)
  if rules.background ~= "auto" then return rules.background end
  local first = 1
  while mood.STAGES[first].scene ~= look.theme_background() do
    first = first + 1
  end
  return mood.stage(match, first).scene
end

---Call once a frame.
---@param match Match?
function backdrop.follow(match)
  local wanted = rules.background == "auto" and backdrop.choice(match) or nil
  if wanted ~= scene then
    scene, scene_before, scene_age = wanted, scene, 0
  end
  scene_age, wind = scene_age + 1, wind + 1 + 2 * mood.alarm
end

local function draw_chosen()
  local image = SHIPPED[rules.background]
  if not image then gfx.clear(PLAIN) end
  if rules.background == "own" then image = own.image or SHIPPED[look.theme_background()] end
  if image then gfx.blit(image, (gfx.WIDTH - image.width) / 2, (gfx.HEIGHT - image.height) / 2) end
end

function backdrop.draw()
  if not scene then return draw_chosen() end
  gfx.blit(SHIPPED[scene], 0, 0)
  if scene_before and scene_age < DISSOLVE_FRAMES then
    gfx.dither(1 - scene_age / DISSOLVE_FRAMES)
    gfx.blit(SHIPPED[scene_before], 0, 0)
    gfx.dither()
  end
  weather.draw(scene, wind)
  if mood.alarm > 0 then
    gfx.blend("mix", 0.45 * mood.alarm)
    gfx.rect_fill(0, 0, gfx.WIDTH, gfx.HEIGHT, DANGER)
    gfx.blend()
  end
end

return backdrop
