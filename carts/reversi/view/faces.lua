-- The players' portraits and names.

local match = require("logic.match")

local SHEET = gfx.image("art/faces.png", { cell = 36 })
local ROWS = { easy = 0, medium = 1, hard = 2, you = 3, human = 4 }
local COLUMNS = { calm = 1, blink = 2, thinking = 3, happy = 4, sad = 5 }
local NAMES = { easy = "Frog", medium = "Fox", hard = "Owl", you = "You" }
local SIDES = { "Black", "White" }

local faces = { SIZE = 36 }

---@param who string "you", or a value of the rule `opponent`
---@param mood "calm"|"thinking"|"happy"|"sad"
---@param x number
---@param y number
function faces.draw(who, mood, x, y)
  local blinking = mood == "calm" and (sys.frame() + ROWS[who] * 70) % 220 < 7
  gfx.sprite(SHEET, ROWS[who] * 5 + (blinking and COLUMNS.blink or COLUMNS[mood]), x, y)
end

---Draws whoever plays a side, as the game makes them feel.
---@param now reversi.Match
---@param side reversi.Side
---@param x number
---@param y number
function faces.draw_side(now, side, x, y)
  local position, winner, mood = now.game.position, now.game.winner, "calm"
  if winner then
    mood = winner == side and "happy" or "sad"
  elseif position.passed and now.waited < 2 * match.PASS_FRAMES then
    mood = position.passed == side and "sad" or "happy"
  elseif position.turn == side and now.game.state == "playing" and now.waited > 12 then
    mood = match.is_person(now, side, rules) and "calm" or "thinking"
  end
  faces.draw(side == now.you and "you" or rules.opponent, mood, x, y)
end

---@param now reversi.Match
---@param side reversi.Side
---@return string name translated
function faces.name(now, side)
  if rules.opponent == "human" then return sys.translate(SIDES[side]) end
  return sys.translate(NAMES[side == now.you and "you" or rules.opponent])
end

return faces
