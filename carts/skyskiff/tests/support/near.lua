-- Compares two numbers, and names both if they differ by more than a margin.

return function(actual, expected, margin)
  if math.abs(actual - expected) > (margin or 1e-6) then
    error(("expected about %s, got %s"):format(expected, actual), 2)
  end
end
