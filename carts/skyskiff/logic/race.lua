-- One race: the grid, the countdown, skiffs meeting each other, laps and places. It reads no
-- buttons and draws nothing. Set each player's `controls`, and then call `race.update`.

local checksum = require("logic.checksum")
local classes = require("logic.classes")
local course = require("logic.course")
local driver = require("logic.driver")
local skiff = require("logic.skiff")
local terrain = require("logic.terrain")

local abs = math.abs

local DRAFT_REACH, DRAFT_WIDTH = 7, 12

---@class skyskiff.Race
---@field course skyskiff.Course
---@field map_checksum integer of the map that the course was built from
---@field class skyskiff.Class
---@field top_speed number in pixels a frame
---@field frame integer since the start, so negative in the countdown
---@field skiffs skyskiff.Skiff[] in the order of the grid
---@field order skyskiff.Skiff[] the leader first
---@field players skyskiff.Skiff[] by player
---@field best_player? skyskiff.Skiff the leading one who is still racing
---@field ended? integer the frame at which the players' race was over

---@class skyskiff.Result
---@field pilot integer
---@field player? integer
---@field frames? number its time, or the time that it was on course for

local race = {}

race.COUNTDOWN_FRAMES, race.BEAT_FRAMES = 200, 40

---@param self skyskiff.Race
---@param craft skyskiff.Skiff
---@param place integer
function race.line_up(self, craft, place)
  local step = -1 - place * 3 // 2
  local offset = course.node(self.course, step).half * (place % 2 == 1 and -0.4 or 0.4)
  terrain.put(self.course, craft, step, offset)
  craft.place = place
end

---@param layout skyskiff.Layout
---@param class integer
---@param grid { pilot: integer, player?: integer }[] the front first
---@param is_reversed? boolean
---@return skyskiff.Race
function race.new(layout, class, grid, is_reversed)
  local self = {
    course = course.new(layout, is_reversed),
    map_checksum = layout.map:checksum(),
    class = classes[class],
    top_speed = rules.top_speed / 60 * classes[class].speed,
    frame = -race.COUNTDOWN_FRAMES,
    skiffs = {},
    order = {},
    players = {},
  }
  for place, entry in ipairs(grid) do
    local craft = skiff.new(entry.pilot, entry.player)
    race.line_up(self, craft, place)
    self.skiffs[place], self.order[place] = craft, craft
    if entry.player then self.players[entry.player] = craft end
  end
  return self
end

---A lap counts when a skiff first gets that far, so going back over the line earns nothing.
---@param self skyskiff.Race
---@param craft skyskiff.Skiff
local function count_lap(self, craft)
  if craft.finish or craft.progress < #craft.splits + 1 then return end
  table.insert(craft.splits, self.frame)
  craft.last.lap = self.frame
  if #craft.splits >= rules.laps then craft.finish = self.frame end
end

---Moves one skiff through a frame, without regard to the others.
---@param self skyskiff.Race
---@param craft skyskiff.Skiff
function race.move(self, craft)
  if self.frame <= 0 then
    craft.revs = (craft.controls.thrust or craft.controls.drift) and craft.revs + 1 or 0
    if self.frame == 0 and craft.revs > 0 and craft.revs <= rules.rocket_frames then
      skiff.give_boost(craft, rules.rocket_boost, self.frame)
      craft.last.rocket = self.frame
    end
  elseif craft.rescue > 0 then
    terrain.rescue(craft, self)
  else
    skiff.fly(craft, self)
    terrain.apply(craft, self)
    count_lap(self, craft)
  end
end

---@param a skyskiff.Skiff
---@param b skyskiff.Skiff
---@param now integer
local function bump(a, b, now)
  local dx, dy = b.x - a.x, b.y - a.y
  local distance = math.sqrt(dx * dx + dy * dy)
  local overlap = 2 * skiff.RADIUS - distance
  if overlap <= 0 or distance == 0 or abs(a.z - b.z) > 8 then return end
  dx, dy = dx / distance, dy / distance
  a.x, a.y = a.x - dx * overlap / 2, a.y - dy * overlap / 2
  b.x, b.y = b.x + dx * overlap / 2, b.y + dy * overlap / 2

  local closing = (a.vx - b.vx) * dx + (a.vy - b.vy) * dy
  if closing <= 0 then return end
  local shove = closing / 2 + (closing / 2 + 0.5) * rules.bump
  a.vx, a.vy = a.vx - dx * shove, a.vy - dy * shove
  b.vx, b.vy = b.vx + dx * shove, b.vy + dy * shove
  a.last.bump, b.last.bump = now, now
end

---Bumps the skiffs that touch, and gives a slipstream to those that follow closely.
---@param self skyskiff.Race
local function meet(self)
  local skiffs, count = self.skiffs, self.course.count
  for i = 1, #skiffs do
    local craft, is_drafting = skiffs[i], false
    for j = 1, #skiffs do
      local other = skiffs[j]
      local lead = (other.step - craft.step) % count
      if lead <= DRAFT_REACH and i ~= j and craft.rescue + other.rescue == 0 then
        if lead <= 2 then bump(craft, other, self.frame) end
        if lead > 0 and abs(other.offset - craft.offset) < DRAFT_WIDTH then is_drafting = true end
      end
    end
    craft.draft = is_drafting and math.min(60, craft.draft + 1) or math.max(0, craft.draft - 1)
  end
end

---@param a skyskiff.Skiff
---@param b skyskiff.Skiff
---@return boolean
local function is_ahead(a, b)
  if a.finish or b.finish then return (a.finish or math.huge) < (b.finish or math.huge) end
  return a.progress > b.progress
end

---@param self skyskiff.Race
local function rank(self)
  -- The order barely changes from frame to frame, which suits an insertion sort.
  local order = self.order
  for i = 2, #order do
    while i > 1 and is_ahead(order[i], order[i - 1]) do
      order[i], order[i - 1], i = order[i - 1], order[i], i - 1
    end
  end

  local first_finish
  self.best_player = nil
  for place, craft in ipairs(order) do
    if craft.place ~= place then craft.last.place = self.frame end
    craft.place = place
    if craft.player then
      first_finish = first_finish or craft.finish
      if not craft.finish then self.best_player = self.best_player or craft end
    end
  end
  if first_finish and not self.ended then
    local is_late = self.frame >= first_finish + rules.wait_seconds * 60
    if is_late or not self.best_player then self.ended = self.frame end
  end
end

---Builds the road again after an edit, and carries every skiff over to it.
---@param self skyskiff.Race
function race.rebuild(self)
  local old = self.course
  self.course = course.new(old.layout, old.is_reversed)
  self.map_checksum = old.layout.map:checksum()
  -- If the road is the same, a skiff that has left it must stay where it is.
  if checksum(self.course.nodes) == checksum(old.nodes) then return end
  for place, craft in ipairs(self.skiffs) do
    if self.frame <= 0 then
      race.line_up(self, craft, place)
    else
      terrain.transfer(craft, self.course)
    end
  end
end

---@param self skyskiff.Race
function race.update(self)
  if self.map_checksum ~= self.course.layout.map:checksum() then race.rebuild(self) end
  self.frame = self.frame + 1
  self.top_speed = rules.top_speed / 60 * self.class.speed
  for _, craft in ipairs(self.skiffs) do
    if not craft.player or craft.finish or self.ended then driver.drive(craft, self) end
    race.move(self, craft)
  end
  if self.frame > 0 then meet(self) end
  rank(self)
end

---The order as it stands. A rival who is still racing is given the time that it is on course for.
---@param self skyskiff.Race
---@return skyskiff.Result[]
function race.results(self)
  local results = {}
  for place, craft in ipairs(self.order) do
    local frames = craft.finish
    if not frames and not craft.player and craft.progress > 0.5 then
      frames = self.frame * math.max(1, rules.laps / craft.progress)
    end
    results[place] = { pilot = craft.pilot, player = craft.player, frames = frames }
  end
  return results
end

return race
