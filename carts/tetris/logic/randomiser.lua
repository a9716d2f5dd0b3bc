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
---@type table<string, fun(self: Randomiser): string>
local DEALERS = {
  bag = function(self)
    if #self.bag == 0 then table.move(shapes.KINDS, 1, #shapes.KINDS, 1, self.bag) end
    return table.remove(self.bag, randomiser.roll(self, #self.bag))
  end,
  uniform = function(self) return shapes.KINDS[randomiser.roll(self, #shapes.KINDS)] end,
}

---@param seed integer
---@return Randomiser
function randomiser.new(seed) return { seed = seed, bag = {} } end

---@param self Randomiser
---@param rules table
---@return string kind
function randomiser.deal(self, rules) return DEALERS[rules.randomiser](self) end

return randomiser
