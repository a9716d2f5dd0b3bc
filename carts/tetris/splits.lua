-- A sprint's split times, against those of the player's best sprint under the same preset.
local units = require("logic.units")

---@class Split
---@field lines integer
---@field frames integer when they were reached
---@field behind number? frames behind the best, or ahead of it if negative

local splits = {}

---@return string
local function key() return "splits_" .. sys.preset() end

---@return integer[]? frames by line, if a sprint of today's length is stored
local function stored()
  local frames = save.read(key())
  if type(frames) ~= "table" or #frames ~= rules.sprint_lines then return nil end
  for line = 1, #frames do
    if math.type(frames[line]) ~= "integer" then return nil end
  end
  return frames
end

---@param match Match
---@return number[]? frames in which the best sprint cleared each line
function splits.best(match)
  if not match.mode.splits then return nil end
  local frames, leader = stored(), scores.top({ mode = match.mode.id })[1]
  local total = leader and not leader.marked and leader.value * units.FRAMES_PER_SECOND
  if not total or frames and frames[#frames] <= total + 1 then return frames end
  -- A best time from before splits were kept is raced at an even pace.
  local even = {}
  for line = 1, rules.sprint_lines do
    even[line] = total * line / rules.sprint_lines
  end
  return even
end

---@param match Match
---@param best number[]? from `splits.best`
---@return Split[] splits so far; a finished sprint's last is its finish
function splits.list(match, best)
  local list = {}
  for lines = 1, math.min(#match.line_frames, rules.sprint_lines) do
    if lines % rules.split_lines == 0 or lines == rules.sprint_lines then
      local frames = match.line_frames[lines]
      local behind = best and best[lines] and frames - best[lines]
      table.insert(list, { lines = lines, frames = frames, behind = behind })
    end
  end
  return list
end

---Stores the times of a sprint that has just ended, if it is the best.
---@param match Match
function splits.keep(match)
  if not match.mode.splits or match.state ~= "won" or scores.marked() then return end
  local best = stored()
  if best and best[#best] <= match.frames then return end
  save.write(key(), { table.unpack(match.line_frames, 1, rules.sprint_lines) })
end

return splits
