-- The colours of each `look`. The sprites are painted once, in green or red, and take on any other
-- ramp through colour swaps.

---Four colours: outline, shade, body and highlight.
---@alias snake.Ramp integer[]

---Specks that drift over a designed board, in pixels a frame.
---@alias snake.Weather { count: integer, color: integer, across: number, down: number }

---@alias snake.Skin { head: snake.Ramp, body: snake.Ramp, tail?: snake.Ramp }

---@class snake.Look
---@field ground snake.Ramp shadows, the two chequer colours, and tufts
---@field beyond snake.Ramp what lies outside the board
---@field wall snake.Ramp
---@field head snake.Ramp
---@field body snake.Ramp
---@field tail? snake.Ramp the body's, if left out
---@field food snake.Ramp
---@field blocks integer the row of art/walls.png for the walls inside a board
---@field weather? snake.Weather
---@field tune? string for a designed board, in place of the usual one
---@field beaded? boolean a round head, and beads for the body and the wall

---@param ... integer colours as 0xRRGGBB
---@return snake.Ramp
local function mixed(...)
  local ramp = {}
  for i, rgb in ipairs({ ... }) do
    ramp[i] = gfx.color(rgb)
  end
  return ramp
end

local WHITE, RED, ORANGE = { 1, 2, 3, 3 }, { 4, 5, 6, 7 }, { 8, 9, 10, 11 }
local YELLOW, GREEN, CYAN = { 12, 13, 14, 15 }, { 16, 17, 18, 19 }, { 20, 21, 22, 23 }
local BLUE, PURPLE = { 24, 25, 26, 27 }, { 28, 29, 30, 31 }

---@type table<string, snake.Look>
local LOOKS = {
  garden = {
    ground = mixed(0x1b4540, 0x24574a, 0x29614e, 0x377556),
    beyond = mixed(0x0f2429, 0x132f31, 0x173b3a, 0x1e4a40),
    wall = ORANGE,
    head = GREEN,
    body = GREEN,
    food = RED,
    blocks = 1,
    weather = { count = 8, color = 19, across = 0.15, down = 0.08 },
  },
  midnight = {
    ground = mixed(0x171738, 0x20214a, 0x252755, 0x31356b),
    beyond = mixed(0x0d0d22, 0x12122d, 0x171738, 0x1f2048),
    wall = mixed(0x33304a, 0x615e7f, 0x9492ad, 0xc9c7d8),
    head = WHITE,
    body = RED,
    food = GREEN,
    blocks = 2,
  },
  neon = {
    ground = mixed(0x120b22, 0x1b1130, 0x211539, 0x2e1a47),
    beyond = mixed(0x170e2b, 0x221439, 0x2e1a47, 0x3c2160),
    wall = PURPLE,
    head = RED,
    body = { 25, 26, 27, 3 },
    food = YELLOW,
    blocks = 5,
    beaded = true,
  },
  desert = {
    ground = mixed(0xc0955f, 0xe3bd7f, 0xebc98b, 0xd2a96c),
    beyond = mixed(0x3a2026, 0x4f2a2a, 0x5e332c, 0x74402e),
    wall = ORANGE,
    head = RED,
    body = GREEN,
    tail = BLUE,
    food = PURPLE,
    blocks = 3,
    tune = "quest",
    weather = { count = 14, color = 15, across = 0.9, down = 0.05 },
  },
  pond = {
    ground = mixed(0x143d5a, 0x184d6a, 0x1a5673, 0x246a86),
    beyond = mixed(0x0c1c30, 0x10273e, 0x14344f, 0x18435e),
    wall = CYAN,
    head = YELLOW,
    body = YELLOW,
    food = RED,
    blocks = 2,
    weather = { count = 10, color = 22, across = 0, down = -0.15 },
  },
  snow = {
    ground = mixed(0x93acd6, 0xc6daf2, 0xd2e3f7, 0xb0c8ea),
    beyond = mixed(0x16294a, 0x1f3a62, 0x2c5080, 0x5f88b8),
    wall = BLUE,
    head = GREEN,
    body = GREEN,
    food = RED,
    blocks = 4,
    tune = "quest",
    weather = { count = 36, color = 3, across = -0.2, down = 0.4 },
  },
  city = {
    ground = mixed(0x120b22, 0x1f1838, 0x261e44, 0x352a5c),
    beyond = mixed(0x170e2b, 0x221439, 0x2e1a47, 0x3c2160),
    wall = PURPLE,
    head = CYAN,
    body = CYAN,
    food = RED,
    blocks = 5,
    tune = "battle",
    weather = { count = 24, color = 25, across = -0.6, down = 2.2 },
  },
}

-- The snakes of a battle, by seat. Each also has a mark of its own on its back.
local SEATS = { GREEN, PURPLE, CYAN, YELLOW }

local looks = {
  GREEN = GREEN,
  RED = RED,
  RAINBOW = { RED, ORANGE, YELLOW, GREEN, CYAN, BLUE, PURPLE },
  YELLOW = YELLOW,
  SEATS = SEATS,
}

---@param name? string the `look` rule, if left out
---@return snake.Look
function looks.named(name) return LOOKS[name or rules.look] or LOOKS.garden end

---The colours of one of a game's snakes.
---@param now snake.Game
---@param seat integer
---@return snake.Skin
function looks.skin(now, seat)
  if seat > 1 or now.mode.name == "battle" then
    return { head = SEATS[seat], body = SEATS[seat] }
  end
  local look = looks.named(now.look)
  return { head = look.head, body = look.body, tail = look.tail }
end

---Draws what is painted in one ramp in another, until `gfx.swap()`.
---@param from snake.Ramp
---@param to snake.Ramp
function looks.swap(from, to)
  for i = 1, 4 do
    gfx.swap(from[i], to[i])
  end
end

return looks
