-- Numbers that move smoothly from one value to another.

---@alias cartwheel.Ease "linear"|"accelerate"|"decelerate"|"smooth"|"overshoot"|"bounce"

---@class cartwheel.Tween
---@field value number where it is now
---@field from number
---@field to number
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

---The value at `progress` of the way from `from` to `to`. It needs no state, so it suits anything
---that already counts its age.
---@param from number
---@param to number
---@param progress number held to 0..1
---@param ease? cartwheel.Ease "linear" if left out
---@return number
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

---Moves `value` toward `target` by at most `step`.
---@param value number
---@param target number
---@param step number
---@return number
function tween.approach(value, target, step)
  -- Whole numbers have no rounding to forgive, however large the step.
  local slack = math.min(step, 1) * SLACK
  if math.abs(target - value) <= step + slack then return target end
  return value < target and value + step or value - step
end

---A tween at rest.
---@param value number
---@return cartwheel.Tween
function tween.new(value)
  return { value = value, from = value, to = value, frames = 0, elapsed = 0, ease = "linear" }
end

---Sets off for `target` from wherever the tween is now.
---@param self cartwheel.Tween
---@param target number
---@param frames number
---@param ease? cartwheel.Ease "decelerate" if left out
function tween.start(self, target, frames, ease)
  self.from, self.to, self.ease = self.value, target, ease or "decelerate"
  self.frames, self.elapsed = math.max(frames, 1), 0
end

---@param self cartwheel.Tween
---@return boolean
function tween.done(self) return self.elapsed >= self.frames - SLACK end

---Moves on by one frame.
---@param self cartwheel.Tween
---@return number value
function tween.update(self)
  if not tween.done(self) then
    self.elapsed = self.elapsed + 1
    local progress = tween.done(self) and 1 or self.elapsed / self.frames
    self.value = tween.between(self.from, self.to, progress, self.ease)
  end
  return self.value
end

return tween
