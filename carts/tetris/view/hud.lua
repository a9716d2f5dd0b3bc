-- What stands beside a lone well: hold, callouts and live figures on the left, and on the right the
-- queue, the score and the clock.
local callouts = require("view.callouts")
local effects = require("view.effects")
local figures = require("view.figures")
local look = require("view.look")
local master = require("logic.master")
local panels = require("view.panels")
local timer = require("cartwheel.timer")
local translate = require("cartwheel.translate")
local ui = require("cartwheel.ui")

---A label, a value, and the value's colour if it is not white.
---@alias Figure {[1]: string, [2]: string|number, [3]: integer?}

local hud = {}

local WIDEST_PANEL = 68
local TOP, BOTTOM = 10, 220
local DIM, BRIGHT, LIT, WRONG = 27, 3, 14, 7

---@param match Match
---@return View[] views
function hud.views(match) return { effects.new(match.games[1], 128, 114, 128, 200) } end

---A panel of figures that stands on the foot of the screen.
---@param list Figure[] with translated labels
---@param x number
---@param width integer
---@param rows 1|2 for each figure
---@return number y its top
local function draw_figures(list, x, width, rows)
  local height = #list * rows * ui.ROW + 4
  panels.glass(x, BOTTOM - height, width, height)
  for i, figure in ipairs(list) do
    local y = BOTTOM - height + 2 + (i - 1) * rows * ui.ROW
    if rows > 1 and i > 1 then gfx.rect_fill(x + 1, y - 1, width - 2, 1, look.STYLE.border) end
    ui.text(figure[1], x + 3, y, DIM)
    ui.text(figure[2], x + width - 3, y + (rows - 1) * ui.ROW, figure[3] or BRIGHT, "right")
  end
  return BOTTOM - height
end

---@param match Match
---@param view View
---@return Figure[]
local function live_figures(match, view)
  local game, mode, list = view.game, match.mode, {}
  local function add(label, value, event, colour)
    local is_lit = event and effects.since(view, event) < 30
    table.insert(list, { sys.translate(label), value, is_lit and (colour or LIT) or nil })
  end
  if mode.grade then add("Grade", master.GRADES[mode.grade(match, rules)]) end
  if mode.travels or mode.grade then add("Level", game.level, "level") end
  add("Lines", game.lines, "clear")
  add("Pieces", game.pieces)
  add("PPS", figures.pieces_a_second(match, game))
  if rules.bonuses then add("APM", figures.attack_a_minute(match, game), "attack") end
  if not mode.grade then add("Faults", game.faults, "fault", WRONG) end
  return list
end

---@param match Match
---@param view View
---@param best number?
---@param split Split?
---@return Figure[]
local function main_figures(match, view, best, split)
  local mode, list = match.mode, {}
  if split then
    list[1] = { translate.text("{1} lines", split.lines), figures.split(split) }
  elseif mode.record ~= "time" then
    list[1] =
      { sys.translate("Score"), view.game.score, effects.since(view, "clear") < 30 and LIT or nil }
  end
  local clock = mode.frames and timer.clock(mode.frames(rules) - match.frames + 59)
    or timer.clock(match.frames, mode.record == "time")
  table.insert(list, { sys.translate("Time"), clock })
  if best then table.insert(list, { sys.translate("Best"), figures.record(mode, best) }) end
  return list
end

---A bar under the well.
---@param view View
---@param progress number
local function draw_progress(view, progress)
  local well = view.game.board
  local width, y = well.width * view.size, view.y + well.height * view.size + 5
  gfx.rect_fill(view.x - 1, y, width + 2, 4, 0)
  gfx.rect_fill(view.x, y + 1, width, 2, 1)
  gfx.rect_fill(view.x, y + 1, width * math.min(progress, 1), 2, 19)
end

---@param match Match
---@param view View
---@param best? number the top of the mode's score table
---@param split? Split the latest
function hud.draw(match, view, best, split)
  local width = math.min(WIDEST_PANEL, view.x - 7)
  local left, right = view.x - 6 - width, gfx.WIDTH - view.x + 6

  local below_hold = panels.hold(view, left, TOP, width, 24)
  local above_figures = draw_figures(live_figures(match, view), left, width, 1)
  callouts.draw_column(view, left, below_hold, width, above_figures)

  panels.queue(view, right, TOP, width, rules.previews > 5 and 19 or 23)
  draw_figures(main_figures(match, view, best, split), right, width, 2)
  local progress = match.mode.progress(match, rules)
  if progress then draw_progress(view, progress) end
end

---@param progress number how far the retry button has been held, from 0 to 1
function hud.draw_retry(progress)
  ui.panel(98, 40, 60, 24, look.STYLE)
  ui.text(sys.translate("Retry"), 128, 43, BRIGHT, "center")
  gfx.rect_fill(102, 57, 52 * progress, 3, LIT)
end

return hud
