---Counts down frames, for things that happen after a delay or at a steady rate. A timer calls no
---function of yours. You ask it in each frame whether it has fired, so an edit of your code always
---takes effect.
---
---```lua
---local timer = require("cartwheel.timer")
---
---local spawner = timer.every(timer.frames(250))
---local round = timer.after(180)
---local bats = 0
---
---function _update()
---  timer.update(round)
---  if not timer.done(round) and timer.update(spawner) then bats = bats + 1 end
---  if input.pressed("a") then timer.restart(round) end
---end
---
---function _draw()
---  gfx.clear(24)
---  gfx.text("Bats: " .. bats .. ". Z restarts the round.", 8, 8, 3)
---  gfx.text(timer.clock(round.elapsed, true), 8, 20, 3)
---  gfx.rect_fill(8, 36, 240 * timer.progress(round), 8, 18)
---end
---```

---A timer.
---@class cartwheel.Timer
---@field frames number How long it runs.
---@field elapsed number How many frames it has counted since it started, or last repeated.
---@field repeats boolean Whether it starts again when it fires.

local FRAMES_PER_SECOND = 60
-- In frames. Five times 4.2 frames must make 21, whatever the rounding.
local SLACK = 1e-6

---@param self cartwheel.Timer
---@return boolean
local function is_due(self) return self.elapsed >= self.frames - SLACK end

---@param frames number
---@param repeats boolean
---@return cartwheel.Timer
local function new(frames, repeats)
  return { frames = math.max(frames, 1), elapsed = 0, repeats = repeats }
end

local timer = {}

---Makes a timer that fires once.
---@param frames number How long it runs. Less than 1 counts as 1.
---@return cartwheel.Timer timer The new timer.
function timer.after(frames) return new(frames, false) end

---Makes a timer that fires again and again, at most once in a frame. A fraction of a frame carries
---over to the next wait, so the timer does not drift.
---@param frames number The time between firings.
---@return cartwheel.Timer timer The new timer.
function timer.every(frames) return new(frames, true) end

---Returns whether a timer has run out.
---@param self cartwheel.Timer The timer.
---@return boolean done It is never true for a timer that repeats.
function timer.done(self) return not self.repeats and is_due(self) end

---Counts one frame. Call it once in every `_update`.
---@param self cartwheel.Timer The timer.
---@return boolean fired True only in the frame in which the time runs out.
function timer.update(self)
  if timer.done(self) then return false end
  self.elapsed = self.elapsed + 1
  if not is_due(self) then return false end
  if self.repeats then
    -- A beat that falls on a whole frame starts afresh, so rounding errors never add up.
    local late = self.elapsed - self.frames
    self.elapsed = late < SLACK and 0 or late % self.frames
  end
  return true
end

---Returns how much of the time has passed, for a bar or an animation.
---@param self cartwheel.Timer The timer.
---@return number share From 0 at the start to 1 at the end.
function timer.progress(self) return is_due(self) and 1.0 or self.elapsed / self.frames end

---Starts a timer again from the beginning.
---@param self cartwheel.Timer The timer.
---@param frames? number A new length. By default it keeps its length.
function timer.restart(self, frames)
  self.frames = math.max(frames or self.frames, 1)
  self.elapsed = 0
end

---Converts milliseconds to frames.
---@param milliseconds number A time, where 1000 is a second.
---@return number frames The same time in frames. It may have a fraction.
function timer.frames(milliseconds) return milliseconds * FRAMES_PER_SECOND / 1000 end

---Writes a time as minutes and seconds, rounded as in the console's score tables.
---@param frames number The time in frames.
---@param hundredths? boolean Adds hundredths of a second. Default: `false`.
---@return string text Such as `"1:05"`, or `"1:05.50"` with hundredths.
function timer.clock(frames, hundredths)
  local total = math.floor(math.max(frames, 0) * 100 / FRAMES_PER_SECOND + 0.5)
  local text = ("%d:%02d"):format(math.floor(total / 6000), math.floor(total / 100) % 60)
  return hundredths and ("%s.%02d"):format(text, total % 100) or text
end

return timer
