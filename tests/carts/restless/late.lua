-- A module that is first required in mid-game.

local late = { count = sys.frame() }

function late.next()
  late.count = late.count + 3
  return late.count
end

return late
