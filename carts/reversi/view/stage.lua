-- The whole playing screen: the board, the players' cards and a line that says what is happening.

local discs = require("view.discs")
local faces = require("view.faces")
local felt = require("view.felt")
local game = require("logic.game")
local match = require("logic.match")
local theme = require("view.theme")
local translate = require("cartwheel.translate")
local tween = require("cartwheel.tween")
local ui = require("cartwheel.ui")

local CARD_X, CARD_WIDTH, CARD_HEIGHT = 196, 56, 82
local CARD_TOPS = { 15, 121 }
local COUNT = { align = "center", scale = 2 }
local ACTIVE = { fill = theme.FELT_DARK, border = 14, shadow = theme.INK }
local IDLE = { fill = theme.STYLE.fill, border = gfx.color(0x2c5558), shadow = theme.INK }

---@param now reversi.Match
---@param side reversi.Side
local function draw_card(now, side)
  local top, middle = CARD_TOPS[side], CARD_X + CARD_WIDTH // 2
  local active = side == (now.game.state == "playing" and now.game.position.turn or now.game.winner)
  ui.panel(CARD_X, top, CARD_WIDTH, CARD_HEIGHT, active and ACTIVE or IDLE)
  faces.draw_side(now, side, middle - faces.SIZE // 2, top + 3)
  gfx.rect_fill(CARD_X + 1, top + 39, CARD_WIDTH - 2, 14, active and 14 or theme.INK)
  ui.text(faces.name(now, side), middle, top + 40, active and theme.INK or 3, "center")
  gfx.rect_fill(CARD_X + 1, top + 53, CARD_WIDTH - 2, CARD_HEIGHT - 54, theme.FELT)
  discs.draw(side, CARD_X + 3, top + 56, 22)
  gfx.text(game.count(now.game, side), CARD_X + 40, top + 54, 3, COUNT)
  if active then
    local x = CARD_X + sys.frame() // 20 % 2
    gfx.triangle_fill(x + 2, top + 42, x + 2, top + 48, x + 5, top + 45, theme.INK)
  end
end

---Each side's share of the discs.
---@param now reversi.Game
local function draw_balance(now)
  local black, white, width = game.count(now, 1), game.count(now, 2), CARD_WIDTH - 2
  ui.plate(CARD_X, 105, CARD_WIDTH, 9, 13)
  gfx.rect_fill(CARD_X + 1, 106, width, 7, 3)
  gfx.rect_fill(CARD_X + 1, 106, width * black // (black + white), 7, 1)
  gfx.rect_fill(CARD_X + CARD_WIDTH // 2, 103, 1, 13, 14)
end

---@param now reversi.Match
---@return string
local function status_of(now)
  local name = faces.name(now, now.game.position.turn)
  if now.game.state ~= "playing" then return translate.text("No moves are left") end
  if not match.awaits_person(now, rules) then return translate.text("{1} is thinking", name) end
  if now.wants_hint then
    return translate.text(now.hint and "Owl would play on the star" or "Asking Owl")
  end
  local status = translate.text(rules.opponent == "human" and "{1} to move" or "Your move", name)
  return rules.most_wins and status or translate.text("{1}: fewest discs win", status)
end

---@param now reversi.Match
local function draw_pass(now)
  local side = now.game.position.passed
  if not side or now.waited > match.PASS_FRAMES + 20 then return end
  local yours = match.is_you(now, side, rules)
  local text = yours and "You have no move and pass" or "{1} has no move and passes"
  local y = math.floor(tween.between(-20, 98, now.waited / 14, "overshoot"))
  ui.panel(9, y, 176, 22, theme.STYLE)
  ui.text(translate.text(text, faces.name(now, side)), 97, y + 5, 14, "center")
end

local stage = {}

---@param now reversi.Match
function stage.draw(now)
  gfx.blit(theme.WALL, 0, 0)
  ui.text(status_of(now), 97, 1, 3, "center", theme.INK)
  draw_card(now, 1)
  draw_card(now, 2)
  draw_balance(now.game)
  felt.draw(now)
  draw_pass(now)
end

return stage
