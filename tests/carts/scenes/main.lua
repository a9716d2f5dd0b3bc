-- The drawing benchmark's workloads. Each scene is a function that returns its per-frame function.
-- tests/benches/scenes/pyxel_scenes.py does the same work in Pyxel.

local W, H = gfx.WIDTH, gfx.HEIGHT
local shapes, images, life = require("shapes"), require("images"), require("life")

local frame, count, target

function _init()
  frame, count = (shapes[rules.scene] or images[rules.scene] or life[rules.scene])()
  if rules.option == "clip" then
    gfx.clip(20, 20, W - 40, H - 40)
    gfx.camera(3, -2)
  elseif rules.option == "swap" then
    gfx.swap(3, 9)
    gfx.swap(5, 12)
  elseif rules.option == "dither" then
    gfx.dither(0.5)
  elseif rules.option == "blend" then
    gfx.blend("mix")
  elseif rules.option == "image" then
    target = gfx.new_image(W, H)
  end
end

function _draw()
  gfx.target(target)
  gfx.clear(0)
  frame(sys.frame())
end

function _inspect() return { population = count and count() } end
