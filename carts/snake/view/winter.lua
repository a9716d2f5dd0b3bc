-- The snowy night behind the title and its pages. Everything in it follows from the frame number,
-- so it has no state.

local NIGHT = gfx.image("art/night.png")
local WANDERER = gfx.image("art/wanderer.png", { cell = { 32, 32 } })

local FLAKES = 70
local WANDERER_Y, WANDERER_RINGS = 197, 46

-- The wanderer's body is discs in four coats: colour, pixels up, and how much smaller.
local COATS = { { 16, 0, 0 }, { 17, 0, 1 }, { 18, 1, 2 }, { 19, 3, 5 } }

---A snake in a woolly hat, who winds across the snow and comes round again.
---@param frame integer
local function draw_wanderer(frame)
  local head_x = math.floor((frame / 2 + 190) % 400) - 24
  for _, coat in ipairs(COATS) do
    for ring = WANDERER_RINGS, 0, -1 do
      local x = head_x - ring * 2
      local radius = math.min(math.floor(1.5 + (WANDERER_RINGS - ring) / 4), 5) - coat[3]
      local y = WANDERER_Y + math.sin(x / 9) * 4 - coat[2]
      if radius >= 0 then gfx.circle_fill(x, y, radius, coat[1]) end
      if coat[3] == 5 and radius == 0 and ring % 5 == 0 then gfx.rect_fill(x, y + 2, 2, 2, 15) end
    end
  end
  local face = frame % 170 < 8 and 2 or frame % 110 > 90 and 3 or 1
  gfx.sprite(WANDERER, face, head_x - 10, WANDERER_Y - 25 + math.sin(head_x / 9) * 2)
end

local winter = {}

function winter.draw()
  local frame = sys.frame()
  gfx.blit(NIGHT, 0, 0)
  draw_wanderer(frame)
  for i = 1, FLAKES do
    -- Nearer flakes are bigger and fall faster. The large multipliers only scatter them.
    local near = i % 3
    local x = i * i * 37 + frame * (near + 1) / 16 + math.sin(frame / 40 + i) * (3 + near * 2)
    local y = i * 89 + frame * (0.2 + near * 0.16 + i / 900)
    local size = near == 2 and 2 or 1
    gfx.rect_fill(x % gfx.WIDTH, y % gfx.HEIGHT, size, size, near == 0 and 27 or 3)
  end
end

return winter
