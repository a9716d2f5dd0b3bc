-- Tetris. `logic` plays the game, `view` shows it, and this file runs one of `screens` at a time.
local backdrop = require("view.backdrop")
local board = require("logic.board")
local controls = require("controls")
local look = require("view.look")
local master = require("logic.master")
local mood = require("view.mood")
local music = require("view.music")
local notice = require("view.notice")
local piece = require("logic.piece")
local play = require("screens.play")
local ui = require("cartwheel.ui")

-- Z turns a piece here, but in a menu it confirms, as it does in every other game.
ui.CONFIRM_KEYS = { "enter", "z" }

---@class Screen
---@field open fun(argument: any)
---@field update fun(): string?, any the screen to open next, and its argument
---@field draw fun()

---@type table<string, Screen>
local SCREENS = {
  title = require("screens.title"),
  options = require("screens.options"),
  help = require("screens.help"),
  play = play,
  result = require("screens.result"),
}

local current = "title"
local opened = false

---@param name string
---@param argument any
local function show(name, argument)
  current, opened = name, true
  sys.menu({})
  input.players(1)
  if name == "title" then play.leave() end
  SCREENS[name].open(argument)
end

function _update()
  -- Not in `_init`: a rule that loading reads would make every change of it a reload.
  if not opened then show("title") end
  backdrop.update()
  notice.update()
  local next_screen, argument = SCREENS[current].update()
  if next_screen then show(next_screen, argument) end
  local match = play.match()
  mood.update(match, match and controls.people(match) or 0)
  backdrop.follow(match)
end

function _draw()
  backdrop.draw()
  SCREENS[current].draw()
  notice.draw()
end

---@param game Game
---@return table
local function describe(game)
  local falling, cells = game.piece, {}
  if falling then
    for i, cell in ipairs(piece.cells(falling)) do
      cells[i] = { x = falling.x + cell.x, y = game.board.height + 1 - falling.y - cell.y }
    end
  end
  return {
    width = game.board.width,
    height = game.board.height,
    rows = board.picture(game.board),
    piece = falling and { kind = falling.kind, cells = cells },
    queue = game.queue,
    held = game.held,
    garbage = #game.garbage.holes,
    score = game.score,
    lines = game.lines,
    level = game.level,
    pieces = game.pieces,
    attack = game.attack,
    faults = game.faults,
    dug = game.dug,
  }
end

---@return table
local function describe_title()
  local seen = { width = rules.width, height = rules.height, score = 0, lines = 0, pieces = 0 }
  seen.level, seen.rows = 1, board.picture(board.new(rules.width, rules.height))
  return seen
end

function _inspect()
  local match = play.match()
  local seen = match and describe(match.games[1]) or describe_title()
  seen.state, seen.screen, seen.notice = match and match.state or "title", current, notice.text()
  if match then
    seen.mode, seen.frames, seen.winner = match.mode.id, match.frames, match.winner
    seen.best = scores.top({ mode = match.mode.id })[1]
    seen.wins, seen.splits, seen.tune = match.wins, play.splits(), music.tune(match)
    seen.grade = match.mode.grade and master.GRADES[match.mode.grade(match, rules)]
    seen.rival = match.games[2] and describe(match.games[2])
  end
  seen.block_colour, seen.well_colour = look.choice("block_colour"), look.choice("well_colour")
  seen.background = backdrop.choice(match)
  return seen
end
