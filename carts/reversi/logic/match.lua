-- A game with its players: whose turn it is, the computer's pace, hints, and what may be scored.

local computer = require("logic.computer")
local cursor = require("cartwheel.cursor")
local game = require("logic.game")
local timer = require("cartwheel.timer")

---@class reversi.Match
---@field game reversi.Game
---@field you reversi.Side against the computer
---@field cursor cartwheel.Cursor
---@field mind reversi.Mind works on the computer's move, or on a hint
---@field waited integer frames since the last move
---@field wants_hint? boolean
---@field hint? integer
---@field helped? boolean whether undo or a hint was used
---@field weakest? string the weakest opponent that has moved: the table that a win goes in
---@field rank? integer its place in that table

local STRENGTHS = { human = 0, easy = 1, medium = 2, hard = 3 }

local match = {}

---How long a pass is announced, in frames. The computer waits that much longer.
match.PASS_FRAMES = 50

---@param self reversi.Match
local function begin_turn(self)
  self.mind, self.waited, self.wants_hint, self.hint = {}, 0, false, nil
end

---@param rules table
---@return reversi.Match
function match.new(rules)
  local size = math.floor(rules.size)
  return {
    game = game.new(size),
    you = rules.you_play == "white" and 2 or 1,
    cursor = cursor.new(size // 2, size // 2 - 1),
    mind = {},
    waited = 0,
  }
end

---@param self reversi.Match
---@param side reversi.Side
---@param rules table
---@return boolean
function match.is_person(self, side, rules) return side == self.you or rules.opponent == "human" end

---Whether a side is called "you": only against the computer.
---@param self reversi.Match
---@param side? reversi.Side
---@param rules table
---@return boolean
function match.is_you(self, side, rules) return side == self.you and rules.opponent ~= "human" end

---Whether the game is waiting for a person.
---@param self reversi.Match
---@param rules table
---@return boolean
function match.awaits_person(self, rules)
  return self.game.state == "playing" and match.is_person(self, self.game.position.turn, rules)
end

---@param self reversi.Match
---@param square integer
---@param rules table
---@return boolean legal
function match.play(self, square, rules)
  local by_opponent = self.game.position.turn ~= self.you
  if not game.play(self.game, square, rules.most_wins) then return false end
  if by_opponent and STRENGTHS[rules.opponent] < (STRENGTHS[self.weakest] or math.huge) then
    self.weakest = rules.opponent
  end
  begin_turn(self)
  return true
end

---Takes back a person's last move, and the computer's answers to it.
---@param self reversi.Match
---@param rules table
---@return boolean undone
function match.undo(self, rules)
  if not game.undo(self.game, rules.opponent ~= "human" and self.you or nil) then return false end
  self.helped = true
  begin_turn(self)
  return true
end

---Takes the size and the side that the rules now ask for.
---@param self reversi.Match
---@param rules table
---@return boolean resized
function match.follow_rules(self, rules)
  local you = rules.you_play == "white" and 2 or 1
  local resized = game.resize(self.game, math.floor(rules.size), rules.most_wins)
  if not resized and you == self.you then return false end
  -- A win with discs that the computer placed is not scored.
  self.helped = self.helped or you ~= self.you and #self.game.history > 0
  self.you = you
  self.cursor.column = math.min(self.cursor.column, self.game.size)
  self.cursor.row = math.min(self.cursor.row, self.game.size)
  begin_turn(self)
  return resized
end

---Thinks for a frame, and makes the computer's move when it is due.
---@param self reversi.Match
---@param rules table
function match.update(self, rules)
  local now = self.game
  self.waited = self.waited + 1
  if match.awaits_person(self, rules) then
    if self.wants_hint then
      self.helped = true
      self.hint = computer.ponder(self.mind, computer.question(now, "hard", rules))
    end
  elseif now.state == "playing" then
    local square = computer.ponder(self.mind, computer.question(now, rules.opponent, rules))
    -- Even with no pause, the move before is seen for a frame.
    local pause = math.max(timer.frames(rules.computer_ms), 2)
    if now.position.passed then pause = pause + match.PASS_FRAMES end
    if square and self.waited >= pause then match.play(self, square, rules) end
  end
end

---The winning lead, if it belongs in a score table: a win over the computer, without help.
---@param self reversi.Match
---@return integer?
function match.score(self)
  local now = self.game
  if now.winner ~= self.you or self.helped or (self.weakest or "human") == "human" then
    return nil
  end
  return game.lead(now)
end

return match
