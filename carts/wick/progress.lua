-- What is saved, and the medals. Open levels are shared by all presets, but each preset has its own
-- fireflies and times. Every key has a version, so that a later format can live beside this one.

local levels = require("levels")

local progress = {}

---@param number integer
---@param what string|integer "best", or a firefly's id
---@return string
local function key(number, what)
  return ("v1 %s %s %s"):format(sys.preset(), levels[number].id, what)
end

---@return integer count how many levels have been finished
function progress.lit() return math.min(save.read("v1 lit") or 0, #levels) end

---@param number integer
---@param id integer
---@return boolean
function progress.has_firefly(number, id) return save.read(key(number, id)) ~= nil end

---@param number integer
---@return { caught: integer, total: integer, best: integer?, par: number } record in frames
function progress.record(number)
  local map = levels[number].map
  local record = { caught = 0, total = 0, par = (map:properties().par or 60) * 60 }
  record.best = save.read(key(number, "best"))
  for _, thing in ipairs(map:objects("things")) do
    if thing.class == "firefly" then
      record.total = record.total + 1
      if progress.has_firefly(number, thing.id) then record.caught = record.caught + 1 end
    end
  end
  return record
end

---@return { caught: integer, total: integer, pars: integer } sums over all levels
function progress.sums()
  local sums = { caught = 0, total = 0, pars = 0 }
  for number = 1, #levels do
    local record = progress.record(number)
    sums.caught, sums.total = sums.caught + record.caught, sums.total + record.total
    if record.best and record.best <= record.par then sums.pars = sums.pars + 1 end
  end
  return sums
end

---Saves a finished level. A marked run, such as a rewound one, only opens the next.
---@param number integer
---@param now wick.Game
function progress.save(number, now)
  save.record("v1 lit", number)
  if scores.marked() then return end
  save.record(key(number, "best"), now.frames, { lowest = true })
  for _, id in ipairs(now.fireflies) do
    save.record(key(number, id), 1)
  end

  if sys.preset() ~= "default" then return end
  local id, record, sums = levels[number].id, progress.record(number), progress.sums()
  for medal, is_earned in pairs({
    first_light = number == 1,
    full_jar = record.caught == record.total,
    quick = now.frames <= record.par,
    thrifty = id == "wood" and now.snuffs == 0 and now.wick.flares == 0,
    dry = id == "tide" and now.snuffs == 0,
    keeper = number == #levels,
    swarm = sums.caught == sums.total,
    wildfire = sums.pars == #levels,
  }) do
    if is_earned then scores.award_medal(medal) end
  end
end

return progress
