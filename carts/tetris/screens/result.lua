-- How a match or a round ended: the celebration, its figures, and what to do next.
local controls = require("controls")
local look = require("view.look")
local match = require("logic.match")
local menu = require("cartwheel.menu")
local page = require("view.page")
local play = require("screens.play")
local summary = require("view.summary")
local translate = require("cartwheel.translate")
local tween = require("cartwheel.tween")
local ui = require("cartwheel.ui")
local victory = require("view.victory")

local result = {}

-- The wells are left in view for a moment, and between these frames the panel wipes them away.
local SLIDE_FROM, SLIDE_TO = 44, 58
-- A win is left in view for this many frames more.
local CELEBRATION = 100
local HINTS = { { "confirm", "Confirm" }, { "rewind", "Rewind" } }
local LEFT, WIDTH, BOTTOM = 26, 204, 204
local HEADING = { align = "center", scale = 2, shadow = 0 }

local list = menu.new({
  { id = "round", label = "Next round" },
  { id = "play", label = "Play again" },
  { id = "scores", label = "High scores" },
  { id = "title", label = "Title screen" },
}, { width = WIDTH - 16, row = 13, guard = true, sounds = look.MENU_SOUNDS, style = look.STYLE })

---@type Match
local ended
local has_next_round = false
---@type Victory?
local celebration = nil
-- Frames since the ending, less any celebration.
local age = 0
---@type integer?
local rank = nil

---@return string
local function heading()
  if ended.winner then
    local name = play.triumphant(ended) and translate.text("Player {1}", ended.winner)
      or sys.translate("Computer")
    if has_next_round then return translate.text("Round to {1}", name) end
    return translate.text("{1} wins", name)
  end
  if #ended.games > 1 then return sys.translate("Draw") end
  if ended.state == "over" then return sys.translate("Game over") end
  return ended.mode.frames and sys.translate("Time up") or sys.translate("Complete!")
end

---@return string
local function verdict()
  if age <= SLIDE_TO or not ended.mode.record then return "" end
  if rank then return translate.text(rank == 1 and "New best!" or "You placed No. {1}", rank) end
  local unfinished = ended.mode.record == "time" and ended.state ~= "won"
  return sys.translate(unfinished and "Finish to set a time" or "Not in the top five")
end

---If the score ranks, the console stops to ask for a name.
local function submit()
  local value, timed = match.record(ended), ended.mode.record == "time"
  rank = value and scores.submit(value, { mode = ended.mode.id, lowest = timed, time = timed })
  if rank then audio.play("record") end
end

---@param picked string? one of the menu's items
---@return string? screen
---@return any argument
local function act(picked)
  if picked == "round" then return "play", match.next_round(ended, rules, play.new_seed()) end
  if picked == "scores" then return scores.show(ended.mode.id) end
  return picked
end

---@param finished Match
function result.open(finished)
  ended, rank, has_next_round = finished, nil, match.has_next_round(finished, rules)
  celebration = play.triumphant(ended) and victory.new(heading(), not has_next_round) or nil
  age = celebration and -CELEBRATION or 0
  menu.item(list, "round").hidden = not has_next_round
  menu.item(list, "play").hidden = has_next_round
  menu.item(list, "scores").hidden = not ended.mode.record
  list.y = BOTTOM - 2 - menu.height(list)
  menu.open(list)
end

---@return string? screen
---@return any argument
function result.update()
  age = age + 1
  play.animate()
  if celebration then victory.update(celebration) end
  local picked = menu.update(list)
  if age > SLIDE_TO then return act(picked or ui.cancelled() and "title" or nil) end

  list.cursor = has_next_round and 1 or 2
  local is_eager = menu.is_ready(list) and ui.confirmed()
  if not is_eager and age < SLIDE_TO then return nil end
  age = SLIDE_TO
  submit()
  -- An eager player need not wait for the panel, unless there is something on it to be proud of.
  if is_eager and has_next_round then return act("round") end
  return is_eager and not rank and ended.state == "over" and "play" or nil
end

local function draw_panel()
  ui.panel(LEFT, 1, WIDTH, BOTTOM - 1, look.STYLE)
  ui.plate(LEFT, 1, WIDTH, 30, celebration and 17 or 5)
  gfx.text(heading(), 128, 4, 3, HEADING)
  if #ended.games > 1 then
    summary.draw_versus(ended, controls.people(ended))
  else
    summary.draw_solo(ended, play.splits())
    gfx.rect_fill(LEFT + 1, 59, WIDTH - 2, 14, 24)
    ui.text(verdict(), 128, 60, rank and 19 or 27, "center")
  end
  menu.draw(list)
  page.hints(HINTS)
end

function result.draw()
  local slid = (age - SLIDE_FROM) / (SLIDE_TO - SLIDE_FROM)
  local edge = tween.between(gfx.HEIGHT, 0, slid, "decelerate")
  gfx.clip(0, 0, gfx.WIDTH, edge)
  play.draw()
  if celebration then victory.draw_ribbon(celebration) end
  gfx.clip()
  if celebration then victory.draw_fireworks(celebration) end
  gfx.camera(0, -edge)
  draw_panel()
  gfx.camera()
end

return result
