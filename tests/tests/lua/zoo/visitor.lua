-- Required only once the game is under way.

local looks, ticket = 0, math.random(1000)

return {
  look = function()
    looks = looks + 1
    return looks + ticket
  end,
}
