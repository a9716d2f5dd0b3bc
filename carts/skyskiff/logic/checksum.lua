-- One number that stands for some plain data, to tell whether the data has changed.

local MODULUS = 2147483647

---@param value any
---@param sum? integer
---@return integer
local function checksum(value, sum)
  sum = sum or 1
  if type(value) == "table" then
    for key, item in pairs(value) do
      sum = checksum(item, checksum(key, sum))
    end
  elseif type(value) == "number" then
    sum = (sum * 8191 + math.floor(value * 10000)) % MODULUS
  else
    local text = tostring(value)
    for i = 1, #text do
      sum = (sum * 8191 + text:byte(i)) % MODULUS
    end
  end
  return sum
end

return checksum
