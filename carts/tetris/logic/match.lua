-- A mode being played: one game or two, the clock, the garbage between them and the ending.
-- In versus it is one round, which hands its count of wins on to the next.
local autoshift = require("logic.autoshift")
local game = require("logic.game")
local garbage = require("logic.garbage")
local pad = require("logic.pad")
local resize = require("logic.resize")
local units = require("logic.units")

---@class Match
---@field mode Mode
---@field games Game[] by player
---@field frames integer played so far
---@field ready integer frames left before play begins; any press cuts them short
---@field state "playing"|"over"|"won"
---@field winner integer? the player left standing, when there are two
---@field wins integer[] rounds won by each player, this one included
---@field opponent string? who has played the right-hand well, unless that has changed
---@field line_frames integer[] in a mode with splits, the frame in which each line was cleared

local match = {}

match.READY_FRAMES = 50
---No sprint is longer.
match.MOST_TIMED_LINES = 200

---@param mode Mode
---@param rules table
---@param seed integer
---@return Match
function match.new(mode, rules, seed)
  local games = {}
  for player = 1, mode.players do
    games[player] = game.new(rules, seed, mode)
  end
  return {
    mode = mode,
    games = games,
    frames = 0,
    ready = mode.countdown and match.READY_FRAMES or 0,
    state = "playing",
    wins = { 0, 0 },
    opponent = rules.opponent,
    line_frames = {},
  }
end

---@param self Match one that has ended
---@param rules table
---@return boolean
function match.has_next_round(self, rules)
  return #self.games > 1 and math.max(self.wins[1], self.wins[2]) < rules.versus_wins
end

---@param self Match
---@param rules table
---@param seed integer
---@return Match
function match.next_round(self, rules, seed)
  local round = match.new(self.mode, rules, seed)
  round.wins, round.opponent = { self.wins[1], self.wins[2] }, self.opponent
  return round
end

---@param self Match
local function deliver_garbage(self)
  for player, sender in ipairs(self.games) do
    local rival = self.games[3 - player]
    for _, event in ipairs(sender.events) do
      if rival and event.name == "attack" then
        garbage.receive(rival.garbage, event.rows, rival.board.width)
      end
    end
  end
end

---@param self Match
---@param rules table
local function judge(self, rules)
  local first, second = self.games[1], self.games[2]
  if (self.mode.progress(self, rules) or 0) >= 1 then
    self.state = "won"
  elseif second and not first.topped_out ~= not second.topped_out then
    self.state, self.winner = "won", first.topped_out and 2 or 1
    self.wins[self.winner] = self.wins[self.winner] + 1
  elseif first.topped_out then
    self.state = "over"
  end
end

---@param self Match
local function time_lines(self)
  for line = #self.line_frames + 1, math.min(self.games[1].lines, match.MOST_TIMED_LINES) do
    self.line_frames[line] = self.frames
  end
end

---Plays one frame.
---@param self Match
---@param rules table
---@param pads Pad[] by player
function match.step(self, rules, pads)
  for player = 1, #self.games do
    if pad.any_press(pads[player]) then self.ready = 0 end
  end
  for player, each in ipairs(self.games) do
    if self.ready > 0 then
      resize.follow(each, rules)
      autoshift.step(each.autoshift, pads[player], rules)
    else
      game.step(each, rules, pads[player])
    end
  end
  if self.ready > 0 then
    self.ready = self.ready - 1
    return
  end
  self.frames = self.frames + 1
  if self.opponent ~= rules.opponent then self.opponent = nil end
  if self.mode.splits then time_lines(self) end
  deliver_garbage(self)
  judge(self, rules)
end

---@param self Match
---@return number? value for the mode's score table: points, or seconds to two places
function match.record(self)
  local kept, score = self.mode.record, self.games[1].score
  if kept == "score" and score > 0 then return score end
  if kept == "time" and self.state == "won" then
    return math.floor(self.frames * 100 / units.FRAMES_PER_SECOND + 0.5) / 100
  end
end

return match
