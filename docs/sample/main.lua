-- The manual's sample cart. Paste any example from the manual over this file.

local camera = require("cartwheel.camera")
local collide = require("cartwheel.collide")

local sheet = gfx.image("sprites.png", { cell = 16 })
local level = gfx.tilemap("level.tmx")
local solid = collide.layer(level, "ground")
local bounds = { x = 0, y = 0, w = level.width * 16, h = level.height * 16 }
local view = camera.new({ bounds = bounds })

local hero = { x = 0, y = 0, w = 16, h = 16, dx = 0, dy = 0, faces_left = false, on_ground = true }
local coins = {}
local score = 0

for _, object in ipairs(level:objects("things")) do
  if object.name == "start" then
    hero.x, hero.y = object.x, object.y
  elseif object.class == "coin" then
    table.insert(coins, { x = object.x, y = object.y, w = 16, h = 16, taken = false })
  end
end

local function move_hero()
  hero.dx = 0
  if input.down("left") then hero.dx = -rules.speed end
  if input.down("right") then hero.dx = rules.speed end
  if hero.dx ~= 0 then hero.faces_left = hero.dx < 0 end
  if hero.on_ground and input.pressed("a") then
    hero.dy = -rules.jump
    audio.play("jump")
  end
  hero.dy = hero.dy + rules.gravity

  local _, hit_y = collide.move(hero, hero.dx, hero.dy, 16, solid)
  if hit_y ~= 0 then hero.dy = 0 end
  hero.on_ground = hit_y == 1
  hero.x = math.max(0, math.min(hero.x, bounds.w - hero.w))
end

function _update()
  move_hero()
  for _, coin in ipairs(coins) do
    if not coin.taken and collide.boxes(hero, coin) then
      coin.taken = true
      score = score + 1
      audio.play("coin")
    end
  end
  camera.follow(view, hero.x + 8, hero.y + 8)
end

function _draw()
  gfx.clear(27)
  camera.apply(view)
  gfx.map(level, 0, 0)
  for _, coin in ipairs(coins) do
    if not coin.taken then gfx.sprite(sheet, 3, coin.x, coin.y) end
  end
  local cell = 1
  if hero.dx ~= 0 then cell = 1 + sys.frame() // 8 % 2 end
  gfx.sprite(sheet, cell, hero.x, hero.y, { flip_x = hero.faces_left })

  gfx.camera()
  gfx.text(sys.translate("Score") .. " " .. score, 8, 6, 24)
end

-- What tests can see.
function _inspect() return { x = hero.x, y = hero.y, score = score } end
