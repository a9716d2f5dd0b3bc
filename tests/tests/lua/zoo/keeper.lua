-- Rounds that are coroutines within a coroutine, some of which fail.

local keeper = { rounds = 0 }

local function round(length)
  local _ <close> = setmetatable({}, { __close = function() keeper.rounds = keeper.rounds + 1 end })
  for step = 1, length do
    coroutine.yield(step)
  end
  error({ length = length })
end

local day = coroutine.wrap(function()
  while true do
    local _, failure = pcall(function()
      local steps = coroutine.wrap(round)
      while true do
        coroutine.yield(steps(math.random(7)))
      end
    end)
    coroutine.yield(failure.length * 100)
  end
end)

function keeper.work() return day() + keeper.rounds end

return keeper
