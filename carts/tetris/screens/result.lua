-- How a match ended: its figures, its score table, and "Play again".
local controls = require("controls")
local hud = require("view.hud")
local look = require("view.look")
local match = require("logic.match")
local menu = require("cartwheel.menu")
local page = require("view.page")
local play = require("screens.play")
local timer = require("cartwheel.timer")
local translate = require("cartwheel.translate")
local tween = require("cartwheel.tween")
local ui = require("cartwheel.ui")

local result = {}

-- The wells are left in view for a moment, and between these frames the panel wipes them away.
local SLIDE_FROM, SLIDE_TO = 44, 58
-- A win is left in view for this many frames more.
local CELEBRATION = 100
local HINTS = { { "confirm", "Confirm" }, { "rewind", "Rewind" } }
local LEFT, WIDTH = 26, 204
local HEADING = { align = "center", scale = 2, shadow = 0 }

local list = menu.new(
  { { id = "play", label = "Play again" }, { id = "title", label = "Title screen" } },
  { width = WIDTH - 16, row = 13, guard = true, sounds = look.MENU_SOUNDS, style = look.STYLE }
)

---@type Match
local ended
-- Frames since the ending, less any celebration.
local age = 0
---@type integer?
local rank = nil

---@return string
local function heading()
  if ended.winner then
    return translate.text("{1} wins", hud.name(ended.winner, controls.people(ended)))
  end
  if #ended.games > 1 then return sys.translate("Draw") end
  if ended.state == "over" then return sys.translate("Game over") end
  return sys.translate(ended.mode.frames and "Time up" or "Complete!")
end

---@return string
local function verdict()
  if age <= SLIDE_TO then return "" end
  if rank then return translate.text(rank == 1 and "New best!" or "You placed No. {1}", rank) end
  local unfinished = ended.mode.record == "time" and ended.state ~= "won"
  return sys.translate(unfinished and "Finish to set a time" or "Not in the top five")
end

---@param label string
---@param value string|integer
---@param column 0|1
---@param row integer
local function figure(label, value, column, row)
  local x, y = LEFT + 8 + column * 100, 34 + row * ui.ROW
  ui.text(sys.translate(label), x, y, 27)
  ui.text(value, x + 88, y, row == 0 and 14 or 3, "right")
end

local function draw_solo()
  local game = ended.games[1]
  figure("Score", game.score, 0, 0)
  figure("Time", timer.clock(ended.frames, true), 1, 0)
  figure("Lines", game.lines, 0, 1)
  figure("Level", game.level, 1, 1)
  figure("Pieces", game.pieces, 0, 2)
  figure("Pieces/s", hud.pace(ended, game), 1, 2)
  figure("Tetrises", game.tetrises, 0, 3)
  if rules.bonuses then
    figure("T-spins", game.spins, 1, 3)
    figure("Best combo", game.best_combo, 0, 4)
  end
  if not ended.mode.record then return end
  gfx.rect_fill(LEFT + 1, 96, WIDTH - 2, 14, 24)
  ui.text(verdict(), 128, 97, rank and 19 or 27, "center")
  -- Read afresh, since the name arrives some time after the score.
  page.scores(ended.mode, scores.top({ mode = ended.mode.id }), 112, rank)
end

---@param label string
---@param row integer
---@param first string|integer
---@param second string|integer
local function compare(label, row, first, second)
  local y = 65 + row * 13
  ui.text(sys.translate(label), 128, y, 27, "center")
  ui.text(first, LEFT + 34, y, ended.winner == 1 and 14 or 3, "center")
  ui.text(second, LEFT + WIDTH - 34, y, ended.winner == 2 and 14 or 3, "center")
end

local function draw_versus()
  local one, two, people = ended.games[1], ended.games[2], controls.people(ended)
  compare("", 0, hud.name(1, people), hud.name(2, people))
  compare("Rows sent", 1, one.sent, two.sent)
  compare("Lines", 2, one.lines, two.lines)
  compare("Pieces/s", 3, hud.pace(ended, one), hud.pace(ended, two))
  compare("Tetrises", 4, one.tetrises, two.tetrises)
  compare("T-spins", 5, one.spins, two.spins)
  compare("Best combo", 6, one.best_combo, two.best_combo)
end

---If the score ranks, the console stops to ask for a name.
local function submit()
  local value, timed = match.record(ended), ended.mode.record == "time"
  rank = value and scores.submit(value, { mode = ended.mode.id, lowest = timed, time = timed })
  if rank then audio.play("record") end
end

---@param finished Match
function result.open(finished)
  ended, age, rank = finished, play.triumphant(finished) and -CELEBRATION or 0, nil
  list.y = #ended.games > 1 and 163 or 175
  menu.open(list)
end

---@return string? screen
function result.update()
  age = age + 1
  play.animate()
  local picked = menu.update(list)
  if age > SLIDE_TO then return picked or ui.cancelled() and "title" or nil end

  list.cursor = 1
  local is_eager = menu.is_ready(list) and ui.confirmed()
  if not is_eager and age < SLIDE_TO then return nil end
  age = SLIDE_TO
  submit()
  -- An eager player need not wait for the panel, unless there is something on it to be proud of.
  return is_eager and not rank and ended.state == "over" and "play" or nil
end

function result.draw()
  local slid = (age - SLIDE_FROM) / (SLIDE_TO - SLIDE_FROM)
  local edge = tween.between(gfx.HEIGHT, 0, slid, "decelerate")
  gfx.clip(0, 0, gfx.WIDTH, edge)
  play.draw()
  gfx.clip()
  local top = #ended.games > 1 and 29 or 1
  gfx.camera(0, -edge)
  ui.panel(LEFT, top, WIDTH, list.y + 29 - top, look.STYLE)
  ui.plate(LEFT, top, WIDTH, 30, play.triumphant(ended) and 17 or 5)
  gfx.text(heading(), 128, top + 3, 3, HEADING)
  if #ended.games > 1 then
    draw_versus()
  else
    draw_solo()
  end
  menu.draw(list)
  page.hints(HINTS)
  gfx.camera()
end

return result
