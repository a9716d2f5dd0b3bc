-- The ending: the lamp turns, the night lifts, and the ships come home.

local effects = require("view.effects")
local page = require("cartwheel.page")
local progress = require("progress")
local translate = require("cartwheel.translate")
local tween = require("cartwheel.tween")
local ui = require("cartwheel.ui")
local vista = require("view.vista")
local weather = require("view.weather")

local dawn, ship = gfx.image("art/dawn.png"), gfx.image("art/ship.png")
local LINE_FRAMES = 210
local STORY = {
  "The great lamp took the little flame.",
  "Far out in the storm, somebody saw it.",
  "One by one, the ships came home.",
  "And Wick, a little shorter now, watched the sun come up.",
}

local age, sums = 0, { caught = 0, total = 0 }
local ending = {}

function ending.enter()
  age, sums = 0, progress.sums()
  audio.music("dawn", { fade = 30 })
  effects.fade_in()
end

function ending.update()
  age = age + 1
  if not ui.ready(age) or not page.dismissed() then return nil end
  -- A press during the story only brings on its next line.
  if age >= #STORY * LINE_FRAMES then return "title" end
  age = (age // LINE_FRAMES + 1) * LINE_FRAMES
end

local function draw_ships()
  for i = 1, 3 do
    local x = tween.between(-50, 172 - i * 50, (age - 100 - i * 110) / 520, "decelerate")
    gfx.blit(ship, x, vista.SEA + 2 - ship.height + math.sin(age / 25 + i * 2))
  end
end

function ending.draw()
  vista.draw(dawn, { x = vista.LAMP_X - 15, y = vista.LAMP_Y + 9 }, draw_ships)
  gfx.blend("multiply", tween.between(1, 0, (age - 300) / 480))
  gfx.rect_fill(0, 0, gfx.WIDTH, gfx.HEIGHT, 25)
  gfx.blend()
  weather.draw(age < 330 and "storm" or age > 700 and "petals" or nil, { x = 0, y = 0 })
  vista.draw_beam()
  -- Every firefly that the player has caught dances round the tower.
  for i = 1, sums.caught do
    local angle = age / 50 + i * 2.4
    local x, y = vista.LAMP_X + math.cos(angle) * (22 + i % 5 * 4), 52 + i * 2 + math.sin(angle) * 6
    gfx.circle_fill(x, y, 1, (age // 10 + i) % 4 == 0 and 3 or 19)
  end

  local line = STORY[age // LINE_FRAMES + 1]
  local options = { align = "center", wrap = 200, outline = 24 }
  gfx.text(sys.translate(line or "The end. Thank you for playing!"), 128, 20, 3, options)
  if line then return end
  local count = translate.text("{1} of {2} fireflies came with you.", sums.caught, sums.total)
  gfx.text(count, 128, 36, 15, options)
  ui.hints({ { "confirm", "Confirm" } }, 128, 206, { outline = 24 })
end

return ending
