-- Deals pieces. It has its own generator, so that both players in versus get the same pieces and
-- a saved game goes on with the ones that it would have had.
local shapes = require("logic.shapes")

---@class Generator
---@field seed integer from 1 to randomiser.MAX_SEED

---@class Randomiser: Generator
---@field bag string[] the kinds still to come from this bag

local randomiser = {}

randomiser.MAX_SEED = 0x7ffffffe

---Park and Miller's "minimal standard" generator.
---@param generator Generator
---@param count integer
---@return integer roll from 1 to count
function randomiser.roll(generator, count)
  generator.seed = generator.seed * 48271 % (randomiser.MAX_SEED + 1)
  return generator.seed % count + 1
end

---The choices of the `randomiser` rule.
---@type table<string, fun(self: Randomiser, kinds: string[], rules: table): string>
local DEALERS = {
  bag = function(self, kinds, rules)
    for i = #self.bag, 1, -1 do
      if rules.shapes[self.bag[i]] == nil then table.remove(self.bag, i) end
    end
    if #self.bag == 0 then self.bag = kinds end
    return table.remove(self.bag, randomiser.roll(self, #self.bag))
  end,
  uniform = function(self, kinds) return kinds[randomiser.roll(self, #kinds)] end,
}

---@param seed integer
---@return Randomiser
function randomiser.new(seed) return { seed = seed, bag = {} } end

---@param self Randomiser
---@param rules table
---@return string kind
function randomiser.deal(self, rules)
  return DEALERS[rules.randomiser](self, shapes.kinds(rules), rules)
end

return randomiser
