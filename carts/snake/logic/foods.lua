-- The kinds of food. To add one, add an entry to the list.

---@class snake.Food
---@field name string
---@field chance integer its share of the food that appears
---@field worth integer its points, in multiples of the `food_points` rule
---@field color? snake.Ramp the look's own, if left out
---@field shortens? integer cells that it takes off the tail

---A food that lies on the board.
---@class snake.Serving: snake.Point
---@field kind string the name of one of `foods.KINDS`, or `foods.GOLD`
---@field born integer the game's age when it appeared
---@field left? number the share of its time that is left, if it is timed

local foods = {
  ---The campaign's golden apple, which is never picked at random.
  GOLD = "gold",
}

---@type snake.Food[]
foods.KINDS = {
  { name = "apple", chance = 3, worth = 1 },
}

---@param name string
---@return snake.Food kind the first, if there is no longer one of that name
function foods.named(name)
  for _, kind in ipairs(foods.KINDS) do
    if kind.name == name then return kind end
  end
  return foods.KINDS[1]
end

---@return string name
function foods.pick()
  if #foods.KINDS == 1 then return foods.KINDS[1].name end
  local total = 0
  for _, kind in ipairs(foods.KINDS) do
    total = total + kind.chance
  end
  local roll = math.random() * total
  for _, kind in ipairs(foods.KINDS) do
    roll = roll - kind.chance
    if roll < 0 then return kind.name end
  end
  return foods.KINDS[1].name
end

return foods
