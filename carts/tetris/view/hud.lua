-- Places the wells, and draws what stands beside them: hold, the queue and the figures.
local blocks = require("view.blocks")
local effects = require("view.effects")
local look = require("view.look")
local timer = require("cartwheel.timer")
local translate = require("cartwheel.translate")
local tween = require("cartwheel.tween")
local ui = require("cartwheel.ui")

local hud = {}

local PANEL_WIDTH = 54
local FIGURE_HEIGHT = 26
local HALF = 128
local DIM, BRIGHT, LIT = 27, 3, 14

---@param match Match
---@return View[] views by player
function hud.views(match)
  local first, second = match.games[1], match.games[2]
  if not second then return { effects.new(first, 128, 114, 128, 200) } end
  local shift = first.board.width > 10 and 10 or 17
  return {
    effects.new(first, 64 + shift, 112, 96, 176),
    effects.new(second, HALF + 64 + shift, 112, 96, 176),
  }
end

---A panel with a heading, if there is room for one.
---@param heading string
---@param x number
---@param y number
---@param width integer
---@param height integer
local function box(heading, x, y, width, height)
  ui.panel(x, y, width, height, look.STYLE)
  if width > 28 then ui.text(sys.translate(heading), x + width / 2, y + 2, DIM, "center") end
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
  box("Hold", x, y, width, row + 18)
  if game.held then
    local refused = effects.since(view, "refused")
    local wobble = refused < 8 and refused % 4 - 1.5 or 0
    local hop = tween.between(4, 0, effects.since(view, "hold") / 6, "decelerate")
    local ramp = game.hold_used and look.RAMPS.grey or nil
    local middle = y + 15 + row / 2 - hop
    blocks.preview(game.held, x + width / 2 + wobble, middle, width - 4, row - 4, ramp)
  end
  return y + row + 22
end

---@param view View
---@param x number
---@param y number
---@param width integer
---@param row integer
---@return number y below it
local function draw_queue(view, x, y, width, row)
  if rules.previews == 0 then return y end
  local height = rules.previews * row + 18
  box("Next", x, y, width, height)
  for i = 1, rules.previews do
    blocks.preview(view.game.queue[i], x + width / 2, y + 15 + (i - 0.5) * row, width - 4, row - 4)
  end
  return y + height + 4
end

---@param label string
---@param value string|integer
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
    ui.text(translate.text("Combo {1}", game.streak.clears - 1), x + PANEL_WIDTH / 2, y, 19, "center")
  end
end

---@param match Match
---@param view View
local function draw_solo(match, view)
  local game, top = view.game, math.min(view.y - 1, 17)
  local gap = math.min(12, view.x - PANEL_WIDTH - 2)
  local left, right = view.x - gap - PANEL_WIDTH, gfx.WIDTH - view.x + gap
  local cleared = effects.since(view, "clear") < 20

  local y = draw_hold(view, left, top, PANEL_WIDTH, 26)
  ui.panel(left, y, PANEL_WIDTH, 4 * FIGURE_HEIGHT + 12, look.STYLE)
  y = figure("Score", game.score, left, y, cleared)
  y = figure("Level", game.level, left, y, effects.since(view, "level") < 60)
  y = figure("Pieces", game.pieces, left, y)
  y = figure("Lines", game.lines, left, y, cleared)
  local progress = math.min(match.mode.progress(match, rules), 1)
  gfx.rect_fill(left + 4, y + 3, PANEL_WIDTH - 8, 4, 1)
  gfx.rect_fill(left + 4, y + 3, (PANEL_WIDTH - 8) * progress, 4, 18)
  draw_streaks(game, left, y + 17)

  y = draw_queue(view, right, top, PANEL_WIDTH, rules.previews > 5 and 24 or 26)
  ui.panel(right, y, PANEL_WIDTH, FIGURE_HEIGHT + 3, look.STYLE)
  figure("Time", clock(match), right, y, match.mode.frames and progress > 0.9)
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
    gfx.rect_fill(view.x + width + 1, top + 1, 3, view.size - 1, row > rules.garbage_cap and 14 or 6)
  end

  ui.panel(left, 206, HALF - 5, 15, look.STYLE)
  ui.text(translate.text("Wins {1}", wins), left + 4, 207, BRIGHT)
  local attacking = effects.since(view, "attack") < 30
  ui.text(translate.text("Sent {1}", game.sent), left + HALF - 9, 207, attacking and LIT or DIM, "right")
  ui.text(name, view.x + width / 2, 2, BRIGHT, "center", 0)
end

---@param match Match
---@param views View[]
---@param wins integer[] by player, in versus
---@param people integer how many of the players are not the computer
function hud.draw(match, views, wins, people)
  if #views == 1 then return draw_solo(match, views[1]) end
  for player, view in ipairs(views) do
    draw_rival(view, player, hud.name(player, people), wins[player])
  end
end

return hud
