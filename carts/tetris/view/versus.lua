-- What stands beside two wells: each player's pieces, waiting garbage, callouts, wins and pace.
local callouts = require("view.callouts")
local effects = require("view.effects")
local figures = require("view.figures")
local panels = require("view.panels")
local tween = require("cartwheel.tween")
local ui = require("cartwheel.ui")

local versus = {}

local HALF = 128
local CALLOUTS_Y, PANEL_Y, PANEL_WIDTH = 183, 197, HALF - 3
local ATTACK_FRAMES = 18
local TAIL = { 15, 14, 10, 6 }
local DIM, BRIGHT, LIT = 27, 3, 14

---@param match Match
---@return View[] views by player
function versus.views(match)
  return {
    effects.new(match.games[1], 74, 98, 96, 176),
    effects.new(match.games[2], HALF + 74, 98, 96, 176),
  }
end

---The garbage that is waiting: a bar for each row, up the right-hand wall.
---@param view View
local function draw_garbage(view)
  local well = view.game.board
  for row = 1, math.min(#view.game.garbage.holes, well.height) do
    local x, y = effects.place(view, well.width + 1, row)
    gfx.rect_fill(x, y, 5, view.size, 0)
    gfx.rect_fill(x + 1, y + 1, 3, view.size - 1, row > rules.garbage_cap and 14 or 6)
  end
end

---A ring for each win that is needed, filled for each that the player has.
---@param wins integer
---@param right number
local function draw_wins(wins, right)
  for win = 1, rules.versus_wins do
    local draw = win <= wins and gfx.circle_fill or gfx.circle
    draw(right - 3 - 8 * (rules.versus_wins - win), PANEL_Y + 7, 3, win <= wins and LIT or DIM)
  end
end

---@param label string
---@param value string
---@param x number
---@param colour integer
local function draw_rate(label, value, x, colour)
  ui.text(sys.translate(label), x, PANEL_Y + 13, DIM)
  ui.text(value, x + gfx.text_size(sys.translate(label)) + 3, PANEL_Y + 13, colour)
end

---@param match Match
---@param view View
---@param player integer
---@param people integer
local function draw_player(match, view, player, people)
  local left = (player - 1) * HALF + 2
  local strip = math.min(view.x - left - 6, 34)
  local x = view.x - 6 - strip
  panels.queue(view, x, panels.hold(view, x, math.min(view.y - 1, 17), strip, 18), strip, 18)
  draw_garbage(view)
  callouts.draw_row(view, left, CALLOUTS_Y, PANEL_WIDTH)

  panels.glass(left, PANEL_Y, PANEL_WIDTH, 27)
  ui.text(figures.name(player, people), left + 4, PANEL_Y + 1, BRIGHT)
  draw_wins(match.wins[player], left + PANEL_WIDTH - 4)
  local attacking = effects.since(view, "attack") < 30
  draw_rate("PPS", figures.pieces_a_second(match, view.game), left + 4, BRIGHT)
  draw_rate(
    "APM",
    figures.attack_a_minute(match, view.game),
    left + 66,
    attacking and LIT or BRIGHT
  )
end

---An attack flies from its sender to the foot of the rival's garbage bar.
---@param from View
---@param to View
local function draw_attack(from, to)
  local age = effects.since(from, "attack")
  if age >= ATTACK_FRAMES then return end
  local from_x, from_y = effects.place(from, from.game.board.width / 2, #from.game.board.rows + 2)
  local to_x, to_y = effects.place(to, to.game.board.width + 1, 1)
  for step = 3, 0, -1 do
    local share = math.max(age - step, 0) / ATTACK_FRAMES
    local y = tween.between(from_y, to_y, share) - 160 * share * (1 - share)
    gfx.circle_fill(tween.between(from_x, to_x, share), y, 4 - step, TAIL[step + 1])
  end
end

---@param match Match
---@param views View[]
---@param people integer how many of the players are not the computer
function versus.draw(match, views, people)
  for player, view in ipairs(views) do
    draw_player(match, view, player, people)
  end
  draw_attack(views[1], views[2])
  draw_attack(views[2], views[1])
end

return versus
