-- The colours of each `look`. The sprites are painted once, in green or red, and take on any other
-- ramp through colour swaps.

---Four colours: outline, shade, body and highlight.
---@alias snake.Ramp integer[]

---@class snake.Look
---@field ground snake.Ramp shadows, the two chequer colours, and tufts
---@field beyond snake.Ramp what lies outside the board
---@field wall snake.Ramp
---@field head snake.Ramp
---@field body snake.Ramp
---@field tail? snake.Ramp the body's, if left out
---@field food snake.Ramp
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
  },
  midnight = {
    ground = mixed(0x171738, 0x20214a, 0x252755, 0x31356b),
    beyond = mixed(0x0d0d22, 0x12122d, 0x171738, 0x1f2048),
    wall = mixed(0x33304a, 0x615e7f, 0x9492ad, 0xc9c7d8),
    head = WHITE,
    body = RED,
    food = GREEN,
  },
  neon = {
    ground = mixed(0x120b22, 0x1b1130, 0x211539, 0x2e1a47),
    beyond = mixed(0x170e2b, 0x221439, 0x2e1a47, 0x3c2160),
    wall = PURPLE,
    head = RED,
    body = { 25, 26, 27, 3 },
    food = YELLOW,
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
  },
  pond = {
    ground = mixed(0x143d5a, 0x184d6a, 0x1a5673, 0x246a86),
    beyond = mixed(0x0c1c30, 0x10273e, 0x14344f, 0x18435e),
    wall = CYAN,
    head = YELLOW,
    body = YELLOW,
    food = RED,
  },
}

local looks = {
  GREEN = GREEN,
  RED = RED,
  RAINBOW = { RED, ORANGE, YELLOW, GREEN, CYAN, BLUE, PURPLE },
  ---The second player's snake, which also has a mark of its own on its back.
  RIVAL = PURPLE,
}

---@return snake.Look
function looks.current() return LOOKS[rules.look] or LOOKS.garden end

---The colours of a player's head.
---@param look snake.Look
---@param player integer
---@return snake.Ramp
function looks.head(look, player) return player == 2 and looks.RIVAL or look.head end

---Every ramp that a body of one colour can have, some more than once.
---@return snake.Ramp[]
function looks.body_ramps()
  local ramps = { looks.RIVAL }
  for _, look in pairs(LOOKS) do
    table.insert(ramps, look.body)
  end
  return ramps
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
