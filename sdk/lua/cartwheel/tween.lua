---Moves a number smoothly from one value to another, for things that slide, grow or fade. An ease
---sets how the speed changes on the way.
---
---```lua
---local tween = require("cartwheel.tween")
---
---local x = tween.new(40)
---
---function _update()
---  if input.pressed("left") then tween.start(x, 40, 30, "overshoot") end
---  if input.pressed("right") then tween.start(x, 216, 60, "bounce") end
---  tween.update(x)
---end
---
---function _draw()
---  gfx.clear(24)
---  gfx.text("Press right or left", 8, 8, 3)
---  gfx.circle_fill(x.value, 112, 10, tween.done(x) and 18 or 14)
---end
---```

---How the speed changes on the way. `"linear"` keeps one speed. `"accelerate"` starts slowly,
---`"decelerate"` ends slowly, and `"smooth"` does both. `"overshoot"` passes the end and comes
---back. `"bounce"` bounces off the end like a dropped ball.
---@alias cartwheel.Ease "linear"|"accelerate"|"decelerate"|"smooth"|"overshoot"|"bounce"

---A number that is moving, or at rest.
---@class cartwheel.Tween
---@field value number Where it is now.
---@field from number Where it set off from.
---@field to number Where it is going.
---@field frames number
---@field elapsed number
---@field ease cartwheel.Ease

-- A share of one frame or step. Ten steps of 0.1 must make 1, whatever the rounding.
local SLACK = 1e-6

-- Robert Penner's curves. Each is called only with 0 < t < 1.
---@type table<cartwheel.Ease, fun(t: number): number>
local CURVES = {
  linear = function(t) return t end,
  accelerate = function(t) return t * t end,
  decelerate = function(t) return t * (2 - t) end,
  smooth = function(t) return t * t * (3 - 2 * t) end,
  overshoot = function(t)
    local u = t - 1
    return 1 + u * u * (2.70158 * u + 1.70158)
  end,
  bounce = function(t)
    local u = t * 2.75
    if u < 1 then return u * u end
    if u < 2 then return (u - 1.5) * (u - 1.5) + 0.75 end
    if u < 2.5 then return (u - 2.25) * (u - 2.25) + 0.9375 end
    return (u - 2.625) * (u - 2.625) + 0.984375
  end,
}

local tween = {}

---Returns the value that is part of the way from one number to another. It needs no tween, so it
---suits anything that already counts its age.
---
---```lua
---local tween = require("cartwheel.tween")
---
---function _draw()
---  gfx.clear(24)
---  local y = tween.between(-30, 100, sys.frame() / 60, "bounce")
---  gfx.text("MY GAME", 128, y, 14, { align = "center", scale = 2 })
---end
---```
---@param from number The value at the start.
---@param to number The value at the end.
---@param progress number From 0 to 1. Less counts as 0, and more counts as 1.
---@param ease? cartwheel.Ease Default: `"linear"`.
---@return number value The value at that point.
function tween.between(from, to, progress, ease)
  local curve = CURVES[ease or "linear"]
  if not curve then
    local known = "linear, accelerate, decelerate, smooth, overshoot or bounce"
    error(("no ease is called '%s': use %s"):format(ease, known), 2)
  end
  if progress <= 0 then return from end
  if progress >= 1 then return to end
  return from + (to - from) * curve(progress)
end

---Moves a value one step towards a target, and never past it. Use it for speeding up and braking.
---
---```lua
---local tween = require("cartwheel.tween")
---
---local x, speed = 128, 0
---
---function _update()
---  speed = tween.approach(speed, 3 * input.stick(), 0.1)
---  x = (x + speed) % 256
---end
---
---function _draw()
---  gfx.clear(24)
---  gfx.text("Hold left or right to skate", 8, 8, 3)
---  gfx.circle_fill(x, 112, 10, 14)
---end
---```
---@param value number The value now.
---@param target number The value to move towards.
---@param step number The most that it may move.
---@return number value The new value.
function tween.approach(value, target, step)
  -- Whole numbers have no rounding to forgive, however large the step.
  local slack = math.min(step, 1) * SLACK
  if math.abs(target - value) <= step + slack then return target end
  return value < target and value + step or value - step
end

---Makes a tween that is at rest. Read its `value` field to draw with it.
---@param value number Its first value.
---@return cartwheel.Tween tween The new tween.
function tween.new(value)
  return { value = value, from = value, to = value, frames = 0, elapsed = 0, ease = "linear" }
end

---Sets a tween moving, from wherever it is now.
---@param self cartwheel.Tween The tween.
---@param target number The value to end at.
---@param frames number How long the move takes.
---@param ease? cartwheel.Ease Default: `"decelerate"`.
function tween.start(self, target, frames, ease)
  self.from, self.to, self.ease = self.value, target, ease or "decelerate"
  self.frames, self.elapsed = math.max(frames, 1), 0
end

---Returns whether a tween is at rest.
---@param self cartwheel.Tween The tween.
---@return boolean done It is true before the first move, and once a move has ended.
function tween.done(self) return self.elapsed >= self.frames - SLACK end

---Moves a tween on by one frame. Call it in every `_update`.
---@param self cartwheel.Tween The tween.
---@return number value Its new value.
function tween.update(self)
  if not tween.done(self) then
    self.elapsed = self.elapsed + 1
    local progress = tween.done(self) and 1 or self.elapsed / self.frames
    self.value = tween.between(self.from, self.to, progress, self.ease)
  end
  return self.value
end

return tween
