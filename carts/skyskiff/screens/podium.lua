-- The end of a cup: the first three on their steps, under the last track's sky.

local art = require("view.art")
local camera = require("view.camera")
local contest = require("contest")
local cup = require("logic.cup")
local menu = require("cartwheel.menu")
local pilots = require("pilots")
local scene = require("view.scene")
local skiffs = require("view.skiffs")
local sound = require("view.sound")
local translate = require("cartwheel.translate")
local tween = require("cartwheel.tween")
local ui = require("cartwheel.ui")
local widgets = require("view.widgets")

local FLOOR, STEP_WIDTH = 186, 68
local STEPS = { { x = 128, height = 72 }, { x = 58, height = 58 }, { x = 198, height = 48 } }
local CONFETTI = 70

local ending = menu.new({
  { id = "again", label = "Play again" },
  { id = "title", label = "Back to the title" },
}, { y = 193, row = 13, guard = true, sounds = widgets.SOUNDS })

---@param place integer
---@param entry skyskiff.Entry
local function draw_step(place, entry)
  local step, ramp = STEPS[place], widgets.place_ramp(place)
  -- They rise in turn, the winner last.
  local rise = tween.between(0, 1, (ending.age - (3 - place) * 22) / 26, "decelerate")
  local left, top = step.x - STEP_WIDTH / 2, FLOOR + 90 - (90 + step.height) * rise
  gfx.rect_fill(left - 1, top - 1, STEP_WIDTH + 2, step.height + 2, 24)
  gfx.rect_fill(left, top, STEP_WIDTH, step.height, 25)
  gfx.rect_fill(left, top, 3, step.height, 26)
  gfx.rect_fill(left, top, STEP_WIDTH, 6, ramp + 2)
  gfx.rect_fill(left, top, STEP_WIDTH, 2, ramp + 3)
  gfx.rect_fill(left, top + 6, STEP_WIDTH, 1, 24)
  widgets.digit(place, step.x - 15, top + 22, ramp)
  ui.text(entry.points, step.x + 16, top + 16, 3, "center")
  local name = translate.text(pilots[entry.pilot].name)
  if entry.player then name = name .. " P" .. entry.player end
  ui.text(name, step.x, top + 35, entry.player and 14 or 3, "center")

  local hop = math.abs(math.sin(ending.age / 9 + place)) * (place == 1 and 5 or 2)
  skiffs.draw_model(entry.pilot, step.x + 11, top - 7, 1, -2.5, 0)
  gfx.sprite(art.faces, entry.pilot, step.x - 34, top - 34 - hop)
  if place == 1 then gfx.blit(art.trophy, step.x - 17, top - 80 + math.sin(ending.age / 20) * 2) end
end

local function draw_confetti()
  for i = 1, CONFETTI do
    local fallen = (ending.age - 70) * (0.6 + i % 5 * 0.15) - i * 37 % 200
    local x = i * 73 % gfx.WIDTH + math.sin(fallen / 14 + i) * 6
    if fallen > 0 then
      gfx.rect_fill(x, fallen % FLOOR, 1 + (fallen // 5 + i) % 3, 2, i % 7 * 4 + 6)
    end
  end
end

local podium = {}

---@param app skyskiff.App
function podium.enter(app)
  local entered = app.contest --[[@as skyskiff.Contest]]
  contest.close(entered)
  menu.open(ending)
  app.views[1].middle = 128
  sound.rest(entered.cup.standings[1].player and "champion" or "harbour")
end

---@param app skyskiff.App
---@return string?
function podium.update(app)
  camera.survey(app.views[1])
  local picked = menu.update(ending)
  if picked ~= "again" then return picked end
  app.contest = contest.new(app.choices)
  return "play"
end

---@param app skyskiff.App
function podium.draw(app)
  local entered = app.contest --[[@as skyskiff.Contest]]
  local standings = entered.cup.standings
  scene.draw(app.views[1], entered.race)

  local verdict
  for place, entry in ipairs(standings) do
    if place <= #STEPS then draw_step(place, entry) end
    if entry.player and not verdict then
      verdict = place == 1 and translate.text("Champion!")
        or translate.text("Place {1} of {2}", place, #standings)
    end
  end
  if standings[1].player then draw_confetti() end
  local name = translate.text(cup.ALL[entered.cup.number].name)
  widgets.heading(verdict, name .. "  " .. translate.text(entered.race.class.name))

  gfx.rect_fill(0, FLOOR, gfx.WIDTH, gfx.HEIGHT - FLOOR, 24)
  gfx.rect_fill(0, FLOOR, gfx.WIDTH, 2, 26)
  menu.draw(ending)
end

return podium
