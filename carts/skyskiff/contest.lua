-- What the players have entered: a cup, a single race, a time trial or the daily race. This sets up
-- each race, and keeps the score when one ends.

local classes = require("logic.classes")
local cup = require("logic.cup")
local ghost = require("logic.ghost")
local medals = require("medals")
local pilots = require("pilots")
local progress = require("progress")
local race = require("logic.race")
local tracks = require("tracks")
local translate = require("cartwheel.translate")

---What was chosen on the title.
---@class skyskiff.Choices
---@field mode "cup"|"race"|"trial"|"daily"
---@field cup integer
---@field track integer
---@field class integer
---@field players integer
---@field pilots integer[] by player

---@class skyskiff.Contest
---@field mode "cup"|"race"|"trial"|"daily"
---@field class integer
---@field track integer
---@field grid skyskiff.Entry[]
---@field race skyskiff.Race
---@field cup? skyskiff.Cup
---@field frames integer that player 1 has taken, over all its races
---@field ghost? skyskiff.Ghost
---@field tape? skyskiff.Tape
---@field best? integer the frames of the trial's record before this run
---@field results? skyskiff.Result[] once the race is over
---@field rank? integer in the score table

local contest = {}

---Time trials are all in one class, so that there is one record for each track.
contest.TRIAL_CLASS = 2

---Today's track and class. The daily race runs the other way round.
---@param day integer
---@return integer track
---@return integer class
function contest.daily(day) return day % #tracks + 1, day // #tracks % 2 + 1 end

---The rivals line up in a random order, with the players at the back.
---@param chosen integer[] pilots
---@param players integer
---@return skyskiff.Entry[]
local function draw_grid(chosen, players)
  local grid, is_taken = {}, {}
  for player = 1, players do
    is_taken[chosen[player]] = true
  end
  for pilot = 1, #pilots do
    if not is_taken[pilot] then table.insert(grid, math.random(#grid + 1), { pilot = pilot }) end
  end
  for player = 1, players do
    table.insert(grid, { pilot = chosen[player], player = player })
  end
  return grid
end

---@param self skyskiff.Contest
local function start_race(self)
  if self.cup then
    self.track, self.grid = cup.ALL[self.cup.number].tracks[self.cup.round], cup.grid(self.cup)
  end
  self.race = race.new(tracks[self.track], self.class, self.grid, self.mode == "daily")
  self.results = nil
  if self.mode == "trial" then
    local record = progress.ghost(self.race)
    self.ghost = record and ghost.new(record, self.race)
    self.best = record and record.splits[#record.splits]
    self.tape = ghost.new_tape(self.race)
  end
end

---@param choices skyskiff.Choices
---@return skyskiff.Contest
function contest.new(choices)
  sys.new_game()
  local self = { mode = choices.mode, class = choices.class, track = choices.track, frames = 0 }
  if self.mode == "trial" then
    self.class, self.grid = contest.TRIAL_CLASS, { { pilot = choices.pilots[1], player = 1 } }
  elseif self.mode == "daily" then
    -- Everybody flies as the same pilot, and so meets the same rivals.
    self.track, self.class = contest.daily(sys.daily() or 0)
    self.grid = draw_grid({ math.random(#pilots) }, 1)
  else
    self.grid = draw_grid(choices.pilots, choices.players)
  end
  if self.mode == "cup" then self.cup = cup.new(choices.cup, self.grid) end
  start_race(self)
  return self
end

---Goes on to the cup's next race.
---@param self skyskiff.Contest
function contest.next_round(self)
  self.cup.round = self.cup.round + 1
  start_race(self)
end

---Runs one frame. Set the players' controls first.
---@param self skyskiff.Contest
function contest.update(self)
  local now = self.race
  local player = now.players[1]
  if self.tape and not player.finish then ghost.note(self.tape, player.controls) end
  race.update(now)

  -- After a change to the track or the handling, recorded controls would lead somewhere else.
  if self.tape and self.tape.conditions ~= ghost.conditions(now) then
    self.tape, self.ghost = nil, nil
  end
  if self.ghost then ghost.update(self.ghost, now) end
end

---The name of the score table that a contest's time goes into.
---@param self skyskiff.Contest
---@return string?
function contest.table_name(self)
  if self.mode == "daily" then return "Daily race" end
  if self.mode == "trial" then return tracks[self.track].name end
  if self.cup then return cup.ALL[self.cup.number].name .. ", " .. classes[self.class].name end
end

---@param self skyskiff.Contest
---@return string
function contest.caption(self)
  if self.cup then
    local chosen = cup.ALL[self.cup.number]
    return translate.text(
      "{1} {2}/{3}",
      translate.text(chosen.name),
      self.cup.round,
      #chosen.tracks
    )
  end
  local names = { trial = "Time trial", daily = "Daily race, reversed" }
  return translate.text(names[self.mode] or classes[self.class].name)
end

---Records a race that has ended: its points, its ghost and its medals.
---@param self skyskiff.Contest
function contest.close_race(self)
  local now = self.race
  local player = now.players[1]
  self.results = race.results(now)
  self.frames = self.frames + (player.finish or now.frame)
  if self.cup then cup.score(self.cup, self.results) end
  if self.tape then progress.save_trial(now, ghost.to_record(self.tape, player)) end
  medals.check_race(self)
end

---Records a whole contest, after its last race.
---@param self skyskiff.Contest
function contest.close(self)
  if self.cup and self.cup.standings[1].player then
    progress.save_cup(self.cup.number, self.class)
    medals.check_cup(self)
  end
  local name = contest.table_name(self)
  if name and #self.race.players == 1 then
    self.rank = scores.submit(self.frames / 60, { mode = name, lowest = true, time = true })
  end
end

return contest
