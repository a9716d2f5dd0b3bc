-- Compares two values, and tables by their contents.

local function show(value)
  if type(value) ~= "table" then
    return tostring(math.type(value) and math.tointeger(value) or value)
  end
  local fields = {}
  for key, field in pairs(value) do
    fields[#fields + 1] = key .. "=" .. show(field)
  end
  table.sort(fields)
  return "{" .. table.concat(fields, ", ") .. "}"
end

return function(actual, expected, what)
  if show(actual) == show(expected) then return end
  error(
    ("%sexpected %s, got %s"):format(what and what .. ": " or "", show(expected), show(actual)),
    2
  )
end
