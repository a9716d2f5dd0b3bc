-- What is saved between games: trophies, and the ghost of each track. There is a trophy for winning
-- each cup in each class, and one for beating each track's par in a time trial.

local classes = require("logic.classes")
local cup = require("logic.cup")
local ghost = require("logic.ghost")
local tracks = require("tracks")

local progress = {}

---@param number integer in `cup.ALL`
---@param class integer
---@return boolean
function progress.has_cup(number, class)
  return save.read(("cup %d %d"):format(number, class)) ~= nil
end

---@param layout skyskiff.Layout
---@return boolean
function progress.has_par(layout) return save.read("par " .. layout.id) ~= nil end

---@return integer
function progress.pars()
  local count = 0
  for _, layout in ipairs(tracks) do
    if progress.has_par(layout) then count = count + 1 end
  end
  return count
end

---Only the default rules earn trophies, and only in a run that was not rewound.
---@return boolean
function progress.is_fair() return sys.preset() == "default" and not scores.marked() end

---@param key string
local function award_trophy(key)
  if not progress.is_fair() then return end
  save.record(key, 1)
  local count = progress.pars()
  for number = 1, #cup.ALL do
    for class = 1, #classes do
      if progress.has_cup(number, class) then count = count + 1 end
    end
  end
  save.record("trophies", count)
end

---@param number integer in `cup.ALL`
---@param class integer
function progress.save_cup(number, class) award_trophy(("cup %d %d"):format(number, class)) end

---A run under changed rules has a ghost of its own, so that it cannot replace the real record.
---@param now skyskiff.Race
---@return string
local function ghost_key(now)
  return ("ghost %s %s"):format(now.course.layout.id, scores.marked() and "marked" or sys.preset())
end

---The best run on a race's track, if it was made under the same conditions.
---@param now skyskiff.Race
---@return skyskiff.Record?
function progress.ghost(now)
  local record = save.read(ghost_key(now))
  return ghost.fits(record, now) and record or nil
end

---@param now skyskiff.Race
---@param record skyskiff.Record
function progress.save_trial(now, record)
  local layout, best = now.course.layout, progress.ghost(now)
  local frames = record.splits[#record.splits]
  if not best or frames < best.splits[#best.splits] then save.write(ghost_key(now), record) end
  if frames <= layout.par * 60 then award_trophy("par " .. layout.id) end
end

return progress
