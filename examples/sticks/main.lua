-- The left stick, or the keys, moves the ship. The right stick aims. A wall shakes the pad.

local ship = { x = 70, y = 80, dx = 0, dy = 0, aim = 0 }

---Moves along one axis, and bounces.
---@param at number
---@param speed number
---@param most number
---@return number at
---@return number speed
local function move(at, speed, most)
  if at + speed >= 16 and at + speed <= most then return at + speed, speed end
  input.rumble(math.abs(speed) / 4, 8)
  return at, -speed * 0.7
end

function _update()
  local across, down = input.stick()
  ship.x, ship.dx = move(ship.x, ship.dx * 0.96 + across * 0.15, 240)
  ship.y, ship.dy = move(ship.y, ship.dy * 0.96 + down * 0.15, 136)
  across, down = input.stick(1, "right")
  if across ~= 0 or down ~= 0 then ship.aim = math.atan(down, across) end
end

---@param side input.Side
---@param x number
local function draw_stick(side, x)
  local across, down = input.stick(1, side)
  gfx.circle_fill(x, 180, 22, 1)
  gfx.circle_fill(x + across * 14, 180 + down * 14, 8, 14)
  gfx.text(("%s %.2f, %.2f"):format(side, across, down), x, 207, 3, { align = "center" })
end

function _draw()
  gfx.clear(24)
  gfx.rect_fill(6, 6, 244, 140, 20)
  gfx.rect(6, 6, 244, 140, 22)
  gfx.line(ship.x, ship.y, ship.x - ship.dx * 9, ship.y - ship.dy * 9, 10, { width = 7 })
  gfx.line(
    ship.x,
    ship.y,
    ship.x + math.cos(ship.aim) * 16,
    ship.y + math.sin(ship.aim) * 16,
    3,
    { width = 3 }
  )
  gfx.circle_fill(ship.x, ship.y, 9, 6)
  draw_stick("left", 68)
  draw_stick("right", 188)
end
