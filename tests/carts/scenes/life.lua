-- The Game of Life, which draws nothing. It gives its frame, and a function that counts the living.

local random = require("random")

local scenes = {}

function scenes.life()
  local n, now, after = 128, {}, {}
  for y = 1, n do
    now[y], after[y] = {}, {}
    for x = 1, n do
      now[y][x], after[y][x] = random(3) == 0 and 1 or 0, 0
    end
  end
  return function()
    for y = 1, n do
      local up, row, down, out = now[(y - 2) % n + 1], now[y], now[y % n + 1], after[y]
      for x = 1, n do
        local l, r = (x - 2) % n + 1, x % n + 1
        local near = up[l] + up[x] + up[r] + row[l] + row[r] + down[l] + down[x] + down[r]
        out[x] = (near == 3 or (near == 2 and row[x] == 1)) and 1 or 0
      end
    end
    now, after = after, now
  end, function()
    local population = 0
    for _, row in ipairs(now) do
      for _, cell in ipairs(row) do
        population = population + cell
      end
    end
    return population
  end
end

return scenes
