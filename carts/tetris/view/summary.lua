-- The figures on the result panel, for one player or two.
local figures = require("view.figures")
local master = require("logic.master")
local timer = require("cartwheel.timer")
local translate = require("cartwheel.translate")
local ui = require("cartwheel.ui")

local summary = {}

local LEFT, RIGHT = 34, 222
local DIM, BRIGHT, LIT = 27, 3, 14
local LARGE = { align = "center", scale = 2 }
local MOST_SPLITS = 4

---@param match Match
---@return string|integer what the mode is played for
local function headline(match)
  local mode = match.mode
  if mode.grade then return translate.text("Grade {1}", master.GRADES[mode.grade(match, rules)]) end
  return mode.record == "time" and timer.clock(match.frames, true) or match.games[1].score
end

---The last few, side by side.
---@param splits Split[]
---@param y number
local function draw_splits(splits, y)
  ui.text(sys.translate("Splits"), LEFT, y, DIM)
  for i = math.max(1, #splits - MOST_SPLITS + 1), #splits do
    local split = splits[i]
    local text, colour = figures.split(split)
    -- Four whole times would not fit.
    if not split.behind then text = timer.clock(split.frames) end
    ui.text(text, RIGHT - 39 * (#splits - i), y, colour, "right")
  end
end

---Fills the panel from y = 32 to 162, but for a strip at 59 that is left for the verdict.
---@param match Match
---@param splits Split[]
function summary.draw_solo(match, splits)
  local game, count = match.games[1], 0
  local function add(label, value)
    local x, y = LEFT + count % 2 * 100, 76 + count // 2 * (#splits > 0 and 12 or 14)
    ui.text(sys.translate(label), x, y, DIM)
    ui.text(value, x + 88, y, BRIGHT, "right")
    count = count + 1
  end
  gfx.text(headline(match), 128, 33, LIT, LARGE)
  add("Score", game.score)
  add("Time", timer.clock(match.frames, true))
  add("Lines", game.lines)
  add("Level", game.level)
  add("Pieces", game.pieces)
  add("Pieces/s", figures.pieces_a_second(match, game))
  add("Tetrises", game.tetrises)
  if not match.mode.grade then add("Faults", game.faults) end
  if rules.bonuses then
    add("T-spins", game.spins)
    add("Attack/min", figures.attack_a_minute(match, game))
    add("B2B", game.back_to_backs)
    add("Best combo", game.best_combo)
  end
  if #splits > 0 then draw_splits(splits, 149) end
end

---@param match Match
---@param people integer how many of the players are not the computer
function summary.draw_versus(match, people)
  local y = 62
  local function compare(label, value_of)
    ui.text(sys.translate(label), 128, y, DIM, "center")
    for player, x in ipairs({ LEFT + 26, RIGHT - 26 }) do
      ui.text(
        value_of(match.games[player]),
        x,
        y,
        match.winner == player and LIT or BRIGHT,
        "center"
      )
    end
    y = y + 14
  end
  ui.text(figures.name(1, people), LEFT + 26, 40, BRIGHT, "center")
  ui.text(figures.name(2, people), RIGHT - 26, 40, BRIGHT, "center")
  gfx.text(match.wins[1] .. " - " .. match.wins[2], 128, 33, LIT, LARGE)
  compare("Rows sent", function(game) return game.sent end)
  compare("Attack/min", function(game) return figures.attack_a_minute(match, game) end)
  compare("Pieces/s", function(game) return figures.pieces_a_second(match, game) end)
  compare("Lines", function(game) return game.lines end)
  compare("Tetrises", function(game) return game.tetrises end)
  compare("T-spins", function(game) return game.spins end)
  compare("Back-to-back", function(game) return game.back_to_backs end)
  compare("Best combo", function(game) return game.best_combo end)
end

return summary
