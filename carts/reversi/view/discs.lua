-- Disc sprites. A sheet runs from black, through six steps of turning over, to white.

local SHEETS = {
  [16] = gfx.image("art/discs-16.png", { cell = 16 }),
  [22] = gfx.image("art/discs-22.png", { cell = 22 }),
  [28] = gfx.image("art/discs-28.png", { cell = 28 }),
}
local STEPS, HOP = 8, 5

local discs = {}

---@param side reversi.Side
---@param x number
---@param y number
---@param cell 16|22|28
---@param turned? number how far it has turned over to `side`, from 0 to 1 (1)
function discs.draw(side, x, y, cell, turned)
  turned = math.max(0, math.min(turned or 1, 1))
  local step = math.min(math.floor(turned * STEPS), STEPS - 1)
  local hop = math.floor(4 * HOP * turned * (1 - turned) + 0.5)
  gfx.sprite(SHEETS[cell], side == 2 and 1 + step or STEPS - step, x, y - hop)
end

return discs
