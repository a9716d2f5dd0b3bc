-- Compares two values, and names both if they differ.

return function(actual, expected)
  if actual ~= expected then error(("expected %s, got %s"):format(expected, actual), 2) end
end
