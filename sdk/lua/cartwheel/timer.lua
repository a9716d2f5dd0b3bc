-- Countdowns in frames. A timer holds no callback: ask it each frame, and edited code always runs.

---@class cartwheel.Timer
---@field frames number how long it runs
---@field elapsed number frames so far
---@field repeats boolean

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

---A timer that fires once.
---@param frames number
---@return cartwheel.Timer
function timer.after(frames) return new(frames, false) end

---A timer that fires again and again, at most once a frame. Fractions carry over: no drift.
---@param frames number
---@return cartwheel.Timer
function timer.every(frames) return new(frames, true) end

---@param self cartwheel.Timer
---@return boolean done never true of a repeating timer
function timer.done(self) return not self.repeats and is_due(self) end

---Counts one frame.
---@param self cartwheel.Timer
---@return boolean fired true in the one frame that the time runs out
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

---@param self cartwheel.Timer
---@return number share of the time that has passed, 0 to 1
function timer.progress(self) return is_due(self) and 1.0 or self.elapsed / self.frames end

---@param self cartwheel.Timer
---@param frames? number a new length
function timer.restart(self, frames)
  self.frames = math.max(frames or self.frames, 1)
  self.elapsed = 0
end

---@param milliseconds number
---@return number frames which may have a fraction
function timer.frames(milliseconds) return milliseconds * FRAMES_PER_SECOND / 1000 end

---A time as "1:05", or as "1:05.50" with `hundredths`, rounded as in the console's tables.
---@param frames number
---@param hundredths? boolean
---@return string
function timer.clock(frames, hundredths)
  local total = math.floor(math.max(frames, 0) * 100 / FRAMES_PER_SECOND + 0.5)
  local text = ("%d:%02d"):format(math.floor(total / 6000), math.floor(total / 100) % 60)
  return hundredths and ("%s.%02d"):format(text, total % 100) or text
end

return timer
