-- Places the wells, and draws what stands beside them: hold, the queue and the figures.
local blocks = require("view.blocks")
local effects = require("view.effects")
local look = require("view.look")
local page = require("view.page")
local timer = require("cartwheel.timer")
local translate = require("cartwheel.translate")
local tween = require("cartwheel.tween")
local ui = require("cartwheel.ui")
local units = require("logic.units")

local hud = {}

local PANEL_WIDTH = 54
local FIGURE_HEIGHT = 26
local HALF = 128
local ATTACK_FRAMES = 18
local TAIL = { 15, 14, 10, 6 }
local DIM, BRIGHT, LIT = 27, 3, 14

---@param match Match
---@return View[] views by player
function hud.views(match)
  local first, second = match.games[1], match.games[2]
  if not second then return { effects.new(first, 128, 114, 128, 200) } end
  return { effects.new(first, 74, 112, 96, 176), effects.new(second, HALF + 74, 112, 96, 176) }
end

---A panel with a heading, if there is room for one.
---@param heading string
---@param x number
---@param y number
---@param width integer
---@param height integer of its contents
---@return number y the top of its contents
local function box(heading, x, y, width, height)
  local headed = width > 28
  ui.panel(x, y, width, height + (headed and 18 or 6), look.STYLE)
  if headed then ui.text(sys.translate(heading), x + width / 2, y + 2, DIM, "center") end
  return y + (headed and 15 or 3)
end

---@param view View
---@param x number
---@param y number
---@param width integer
---@param row integer the height for one piece
---@return number y below it
local function draw_hold(view, x, y, width, row)
  if not rules.hold then return y end
  local game = view.game
  y = box("Hold", x, y, width, row)
  if game.held then
    local refused = effects.since(view, "refused")
    local wobble = refused < 8 and refused % 4 - 1.5 or 0
    local hop = tween.between(4, 0, effects.since(view, "hold") / 6, "decelerate")
    local ramp = game.hold_used and look.RAMPS.grey or nil
    local middle = y + row / 2 - hop
    blocks.preview(game.held, x + width / 2 + wobble, middle, width - 4, row - 4, ramp)
  end
  return y + row + 7
end

---@param view View
---@param x number
---@param y number
---@param width integer
---@param row integer
---@return number y below it
local function draw_queue(view, x, y, width, row)
  if rules.previews == 0 then return y end
  local height = rules.previews * row
  y = box("Next", x, y, width, height)
  for i = 1, rules.previews do
    blocks.preview(view.game.queue[i], x + width / 2, y + (i - 0.5) * row, width - 4, row - 4)
  end
  return y + height + 7
end

---@param label string
---@param value string|number
---@param x number the panel's left
---@param y number
---@param lit? boolean it has just changed
---@return number y below it
local function figure(label, value, x, y, lit)
  ui.text(sys.translate(label), x + 4, y + 2, DIM)
  ui.text(value, x + PANEL_WIDTH - 4, y + 14, lit and LIT or BRIGHT, "right")
  return y + FIGURE_HEIGHT
end

---@param match Match
---@return string
local function clock(match)
  local mode = match.mode
  if mode.frames then return timer.clock(mode.frames(rules) - match.frames + 59) end
  return timer.clock(match.frames, mode.record == "time")
end

---@param match Match
---@param game Game
---@return string pieces a second
function hud.pace(match, game)
  return ("%.2f"):format(game.pieces / math.max(match.frames / units.FRAMES_PER_SECOND, 1))
end

---The streaks that are alive, for the player to keep going.
---@param game Game
---@param x number
---@param y number
local function draw_streaks(game, x, y)
  if game.streak.difficult then
    ui.plate(x, y, PANEL_WIDTH, 13, 8)
    ui.text(sys.translate("B2B"), x + PANEL_WIDTH / 2, y, 11, "center")
    y = y + 15
  end
  if game.streak.clears > 1 then
    ui.plate(x, y, PANEL_WIDTH, 13, 16)
    ui.text(
      translate.text("Combo {1}", game.streak.clears - 1),
      x + PANEL_WIDTH / 2,
      y,
      19,
      "center"
    )
  end
end

---@param match Match
---@param view View
---@param best? number the top of the mode's score table
function hud.draw_solo(match, view, best)
  local game, top = view.game, math.min(view.y - 1, 17)
  local gap = math.min(12, view.x - PANEL_WIDTH - 2)
  local left, right = view.x - gap - PANEL_WIDTH, gfx.WIDTH - view.x + gap
  local cleared = effects.since(view, "clear") < 20
  local progress = match.mode.progress(match, rules)

  local y = draw_hold(view, left, top, PANEL_WIDTH, 26)
  ui.panel(left, y, PANEL_WIDTH, 4 * FIGURE_HEIGHT + (progress and 12 or 3), look.STYLE)
  y = figure("Score", game.score, left, y, cleared)
  if match.mode.steady then
    y = figure("Pieces/s", hud.pace(match, game), left, y)
  else
    y = figure("Level", game.level, left, y, effects.since(view, "level") < effects.LEVEL_FRAMES)
  end
  y = figure("Pieces", game.pieces, left, y)
  y = figure("Lines", game.lines, left, y, cleared)
  if progress then
    gfx.rect_fill(left + 4, y + 3, PANEL_WIDTH - 8, 4, 1)
    gfx.rect_fill(left + 4, y + 3, (PANEL_WIDTH - 8) * math.min(progress, 1), 4, 18)
  end
  draw_streaks(game, left, y + 17)

  y = draw_queue(view, right, top, PANEL_WIDTH, rules.previews > 5 and 21 or 25)
  ui.panel(right, y, PANEL_WIDTH, (best and 2 or 1) * FIGURE_HEIGHT + 3, look.STYLE)
  y = figure("Time", clock(match), right, y)
  if best then figure("Best", match.mode.record == "time" and page.time(best) or best, right, y) end
end

---@param player integer
---@param people integer how many of the players are not the computer
---@return string name translated
function hud.name(player, people)
  return player > people and sys.translate("Computer") or translate.text("Player {1}", player)
end

---@param view View
---@param player integer
---@param name string
---@param wins integer
local function draw_rival(view, player, name, wins)
  local game, left = view.game, (player - 1) * HALF + 2
  local width, height = game.board.width * view.size, game.board.height * view.size
  local strip = math.min(view.x - left - 6, 34)
  local x = view.x - 6 - strip
  draw_queue(view, x, draw_hold(view, x, math.min(view.y - 1, 31), strip, 18), strip, 18)

  -- The garbage that is waiting, a bar for each row, up the right-hand wall.
  for row = 1, math.min(#game.garbage.holes, game.board.height) do
    local top = view.y + height - row * view.size
    gfx.rect_fill(view.x + width, top, 5, view.size, 0)
    gfx.rect_fill(
      view.x + width + 1,
      top + 1,
      3,
      view.size - 1,
      row > rules.garbage_cap and 14 or 6
    )
  end

  ui.panel(left, 206, HALF - 5, 15, look.STYLE)
  ui.text(translate.text("Wins {1}", wins), left + 4, 207, BRIGHT)
  local attacking = effects.since(view, "attack") < 30
  ui.text(
    translate.text("Sent {1}", game.sent),
    left + HALF - 9,
    207,
    attacking and LIT or DIM,
    "right"
  )
  ui.text(name, view.x + width / 2, 2, BRIGHT, "center", 0)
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

---@param views View[]
---@param wins integer[] by player
---@param people integer how many of the players are not the computer
function hud.draw_versus(views, wins, people)
  for player, view in ipairs(views) do
    draw_rival(view, player, hud.name(player, people), wins[player])
  end
  draw_attack(views[1], views[2])
  draw_attack(views[2], views[1])
end

---@param progress number how far the retry button has been held, from 0 to 1
function hud.draw_retry(progress)
  ui.panel(98, 40, 60, 24, look.STYLE)
  ui.text(sys.translate("Retry"), HALF, 43, BRIGHT, "center")
  gfx.rect_fill(102, 57, 52 * progress, 3, LIT)
end

return hud
