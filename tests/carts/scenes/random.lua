-- The same numbers as the Pyxel scenes get.

local seed = 1

---@param n integer
---@return integer number from 0 to n - 1
return function(n)
  seed = (seed * 75 + 74) % 65537
  return seed % n
end
