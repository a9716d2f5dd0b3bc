-- The levels, in order. All else about one is in its map: see the README.

local levels = {} ---@type { id: string, map: gfx.Map }[]

for id in ("coast wood moor town cave pier tide tower"):gmatch("%S+") do
  table.insert(levels, { id = id, map = gfx.tilemap("maps/" .. id .. ".tmx") })
end

return levels
