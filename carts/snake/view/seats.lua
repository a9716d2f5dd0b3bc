-- Says whose snake is whose: the seats' names, and a battle's cards beside the arena.

local battle = require("modes.battle")
local game = require("logic.game")
local icons = require("view.icons")
local looks = require("view.looks")
local sheets = require("view.sheets")
local translate = require("cartwheel.translate")
local ui = require("cartwheel.ui")

local MARKS = gfx.image("art/10/items.png", { cell = 10 + 2 * sheets.MARGIN })
local WIDTH, HEIGHT = 26, 72
-- Each card is in the corner that its snake starts from, which goes by its first heading.
local CORNERS = { { 0, 22 }, { 230, 22 }, { 230, 150 }, { 0, 150 } }

local seats = {}

---A name that fits on a card.
---@param seat integer
---@param is_computer any
---@return string
function seats.name(seat, is_computer)
  return is_computer and translate.text("CPU") or translate.text("P{1}", seat)
end

---Draws a seat's head in its colour, 12 pixels square.
---@param seat integer
---@param x number
---@param y number
function seats.draw_head(seat, x, y)
  looks.swap(looks.GREEN, looks.SEATS[seat])
  icons.draw("head", x, y)
  gfx.swap()
end

---Draws each snake's name, mark, length and rounds won, with a crown for the longest.
---@param now snake.BattleGame
---@param wins integer[]
function seats.draw_cards(now, wins)
  local leader = battle.longest(now, game.survivors(now))
  for seat, snake in ipairs(now.snakes) do
    local x, y = table.unpack(CORNERS[now.corners[seat]])
    local middle, ramp = x + WIDTH / 2, looks.SEATS[seat]
    ui.plate(x, y, WIDTH, HEIGHT, 24)
    ui.text(seats.name(seat, snake.computer), middle, y + 2, ramp[4], "center")
    ui.plate(x + 2, y + 17, WIDTH - 4, 8, ramp[3])
    gfx.sprite(MARKS, sheets.MARKS[seat], x + 1, y + 14)
    seats.draw_head(seat, x + 13, y + 15)
    ui.text(snake.crashed and "×" or #snake.body, middle, y + 28, 3, "center")
    if seat == leader then icons.draw("crown", middle - 6, y + 40) end
    -- Three stars fit in a row.
    icons.stars(wins[seat], math.min(rules.rounds_to_win, 3), middle, y + 52)
    icons.stars(wins[seat] - 3, rules.rounds_to_win - 3, middle, y + 60)
  end
end

return seats
