-- Draws how a game went, for the result panel and the board picker.

local icons = require("view.icons")
local progress = require("progress")
local seats = require("view.seats")
local timer = require("cartwheel.timer")
local translate = require("cartwheel.translate")
local ui = require("cartwheel.ui")

local LEFT, MIDDLE, ROW = 54, 128, 14

local summary = { ROW = ROW }

---A board's three stars, each with what earns it, and the best run. It takes four rows.
---@param record snake.Record
---@param x number
---@param y number
function summary.draw_goals(record, x, y)
  local goals = {
    { record.cleared, translate.text("Clear it") },
    { record.gold, translate.text("Golden apple") },
    {
      progress.is_within_par(record.design, record.steps),
      translate.text("In {1} steps", record.design.par or "-"),
    },
  }
  for i, goal in ipairs(goals) do
    icons.draw(goal[1] and "star" or "no_star", x, y + (i - 1) * ROW)
    ui.text(goal[2], x + 15, y + (i - 1) * ROW, goal[1] and 3 or 27)
  end
  if not record.steps then return end
  icons.draw("steps", x, y + 3 * ROW)
  ui.text(translate.text("Best: {1}", record.steps), x + 15, y + 3 * ROW, 15)
end

---A lone player's score, length and time, and a line under them.
---@param now snake.Game
---@param verdict string
---@param y number
function summary.draw_score(now, verdict, y)
  local one = now.snakes[1]
  icons.draw("apple", LEFT, y)
  ui.text(one.score, LEFT + 15, y, 14)
  icons.draw("head", LEFT + 54, y)
  ui.text(#one.body, LEFT + 69, y, 3)
  icons.draw("clock", LEFT + 104, y)
  ui.text(timer.clock(now.frames), LEFT + 119, y, 3)
  ui.text(verdict, MIDDLE, y + ROW + 2, 27, "center")
end

---A row for each of two players, under a row of headings.
---@param app snake.App
---@param y number
function summary.draw_duel(app, y)
  ui.text(translate.text("Score"), LEFT, y + ROW, 27)
  ui.text(translate.text("Games won"), LEFT, y + 2 * ROW, 27)
  for player, each in ipairs(app.game.snakes) do
    local x, color = LEFT + 52 + player * 40, player == app.game.winner and 14 or 3
    ui.text(seats.name(player), x, y, color, "center")
    ui.text(each.score, x, y + ROW, color, "center")
    ui.text(app.wins[player], x, y + 2 * ROW, color, "center")
  end
end

---A row for each snake of a battle: its length, or that it crashed, and its rounds won.
---@param app snake.App
---@param y number
function summary.draw_battle(app, y)
  for seat, each in ipairs(app.game.snakes) do
    local top, color = y + (seat - 1) * ROW, seat == app.game.winner and 14 or 3
    local fate = translate.text(each.crashed and "Crashed" or "Length {1}", #each.body)
    seats.draw_head(seat, LEFT - 2, top)
    ui.text(seats.name(seat, each.computer), LEFT + 13, top, color)
    ui.text(fate, LEFT + 44, top, each.crashed and 27 or color)
    icons.stars(app.wins[seat], rules.rounds_to_win, LEFT + 132, top)
  end
end

return summary
