-- Images: a part, a pivot, a panel, a hole, a copy of the screen and a ripple.

local COLORS = { ["#"] = 24, w = 3, g = 18, d = 17, o = 10, b = 25, l = 27 }
local sheet = gfx.image_from(
  [[
  ..####.....##...
  .#gggg#...#ww#..
  #gwggwg#..#ww#..
  #g#gg#g#..#wl#..
  #gggggg#..#wl#..
  #gg##gg#.#oooo#.
  #dggggd#...oo...
  .######....oo...]],
  COLORS
)
local frame = gfx.image_from(".###.\n#www#\n#wbw#\n#www#\n.###.", COLORS)
local SLIME, SWORD = { 0, 0, 8, 8 }, { 8, 0, 8, 8 }
local WATER = 150

local cheese, reflection = gfx.new_image(48, 40), gfx.new_image(256, WATER)

function _update()
  gfx.target(cheese)
  if sys.frame() % 240 == 0 then gfx.clear(14) end
  if sys.frame() % 16 == 0 then
    gfx.circle_fill(math.random(48), math.random(40), math.random(3, 7), gfx.TRANSPARENT)
  end
  gfx.target()
end

function _draw()
  local time = sys.frame() / 60
  gfx.clear(26)
  gfx.rect_fill(0, WATER - 8, 256, 8, 17)
  gfx.nine_slice(frame, 40, 14, 176, 28, 2)
  gfx.text("A panel from a 5 by 5 image", 128, 22, 3, { align = "center" })

  -- The slime squashes about its feet, and the sword swings about its grip.
  local squash = 1 + math.sin(time * 5) / 4
  local feet =
    { source = SLIME, origin = { 4, 8 }, scale = 5, scale_x = squash, scale_y = 1 / squash }
  gfx.blit(sheet, 50, WATER - 8, feet)
  local grip = { source = SWORD, origin = { 4, 7 }, scale = 6, angle = math.sin(time * 3) }
  gfx.blit(sheet, 126, WATER - 20, grip)
  gfx.blit(cheese, 186, WATER - 48)

  gfx.copy_screen(reflection)
  gfx.blit(reflection, 0, WATER, { flip_y = true })
  local offsets = {}
  for row = 1, 224 - WATER do
    offsets[row] = math.sin(row / 3 + time * 4) * row / 16
  end
  gfx.shift_rows(offsets, WATER)
  gfx.blend("mix", 0.4)
  gfx.rect_fill(0, WATER, 256, 224 - WATER, 25)
  gfx.blend()
end
