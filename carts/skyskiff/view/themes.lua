-- The colours and weather of each world. Its pictures are in art/, in a folder of the same name.
-- They are indexed, so these are the colours that the game shows them in.

---@class skyskiff.Theme
---@field ramps string ten ramps of four colours, dark to light: road, rail, paint, land, rock, two
---for the world below, leaf, wall and glow
---@field sky string four colours from the top of the sky to the haze, then two ramps for sky.png
---@field tune string
---@field has_sun? boolean whether the road casts a shadow on the world below
---@field has_clouds? boolean whether clouds drift between the two
---@field sun? skyskiff.Point where the sun is in sky.png, if it is bright enough to flare
---@field ripple? number pixels that the sky wavers
---@field flow? number how fast the world below drifts
---@field weather? { color: integer, fall: number, blow: number } specks in the air

---@type table<string, skyskiff.Theme>
return {
  windmill = {
    ramps = [[
      4a4a6e 6f7394 7d82a1 9ba1bb  8c2038 e0404a d9d5e0 fffaf0  a8541e f08c2e ffcf45 fff3a8
      2a6e44 4aa646 69c04c a4e06a  4a2e3e 7d5244 b07e56 e0b880  14509e 1a6cc0 2488d6 58b4ec
      22a8d0 4cd4d4 9cf0dc f6eab8  16483e 257a44 4cb04a a8e266  56609a a4b4dc dce6f6 ffffff
      6e1c38 b82e42 ee5a4e ffa488]],
    sky = "1c54c8 3c8cec 86c8f8 d2f0fc  8cb4e8 b4d4f4 e0f0fc ffffff  b8e0fc dcf0f8 fff8d0 ffffff",
    tune = "tailwind",
    has_sun = true,
    has_clouds = true,
    sun = { x = 170, y = 22 },
  },
  lantern = {
    ramps = [[
      42202e 7a4238 8e5240 b0704c  5e1028 a81e2e e03c34 ffc850  8e1e30 d8403a f4b04a ffe6a0
      2c4a48 447054 5c8c58 96b464  2a1e46 4a3462 76527c b47e90  6a3a86 8e4a94 b85e9a dc7c9c
      f09aa0 fcb8a4 ffd6b0 fff0d0  7a2a5e cc5490 f68cb4 ffd0dc  1a2e44 24565e 3c8a80 84c8a4
      8c1c24 e8442c ff9838 fff0a0]],
    sky = "3a2478 a04490 f4787c ffcc98  7c3c8c c05c94 f8948c ffd0a0  ff9c78 ffbc78 ffe49c fffce0",
    tune = "lanterns",
    flow = 0.5,
    sun = { x = 150, y = 53 },
    has_sun = true,
    weather = { color = 31, fall = 0.35, blow = 0.6 },
  },
  dunes = {
    ramps = [[
      4a2440 7c4660 8a5068 ac7080  0e4458 14808c 2cc0b4 fce8a0  14586c 2cc0b4 f8f0d0 ffffff
      a85c30 dc9040 eca84c fccc70  4e2230 8e3c34 c4643c ec9c5c  8a4438 ac5a3c cc7840 e0944c
      ecac58 f8c870 1c8898 58d0c8  1c4438 2c7040 5ca044 b0d060  7c5450 c49c7c ecd0a4 fff4d8
      8a4c14 d8901c fcd040 fff8b0]],
    sky = "14749c 3cacb8 a8dcc0 fce4ac  d8b494 ecd0a8 fce8c4 fff8e4  d4ecc8 f4f4cc fffce0 ffffff",
    tune = "tailwind",
    has_sun = true,
    sun = { x = 130, y = 28 },
    ripple = 0.8,
    weather = { color = 11, fall = 0.05, blow = 3 },
  },
  aurora = {
    ramps = [[
      1a2450 32467c 3c548c 5870a8  144c70 1c90a8 48e4c8 d8fff0  3888c8 68bce8 a4e4f8 f0ffff
      5c74b4 9cb4e0 bcd0f0 ecf4ff  161c48 2c3878 4c64a8 84a4d8  080e2c 0c1a40 122c58 185070
      28487c 4470a4 74a0cc b0d4ec  0a2434 10484c 1c7464 50b08c  404c8c 8494c8 c4d4f0 f8fcff
      48208c 8848d8 c888f8 f8d8ff]],
    sky = "06061e 0e1440 16346c 2c6890  14486c 14787c 28c094 a0fcc4  482c84 9450c0 c4d4f0 fcfcff",
    tune = "lanterns",
    ripple = 2.5,
    weather = { color = 3, fall = 0.7, blow = 0.3 },
  },
  ember = {
    ramps = [[
      1a1220 382c3c 443646 625060  4a1c1c 983418 f07c1c ffe070  781c1c d8481c fca428 fff0a0
      281c28 48343c 5c4448 84645c  180c1c 34202c 5c343c a05444  1c0a14 34101c 54161c 80201c
      b82c14 ec5814 fc9820 ffe468  2c1430 582450 943c6c e07890  382834 6c545c a48884 e0c8b0
      a82010 f05810 ffac24 fff8b8]],
    sky = "140818 3c1024 80201c c8501c  240c1c 441420 742420 c04c24  d84418 f88420 ffc848 fff4b0",
    tune = "redline",
    flow = 0.3,
    ripple = 1.5,
    weather = { color = 10, fall = -0.5, blow = 0.4 },
  },
  neon = {
    ramps = [[
      161240 2c2868 38327c 5a52ac  501070 b01c9c ff48c0 ffd0f4  0c4c84 10a4d0 40f0f8 e0ffff
      1c2450 2c3c74 38508c 5c80b8  100c2c 241c50 3c3078 6858ac  08061c 120e30 201848 34286c
      8c3858 e88438 ffd468 58d8f0  38105c 8420a0 e040c8 ffa0e8  2c2c5c 6068a0 a8b0dc f0f4ff
      8c4c14 f0a024 ffe050 fffcd0]],
    sky = "08061e 1c0e48 4c1878 98308c  241050 401868 6c2884 b04c9c  e0409c ff7c90 ffc088 fff4d8",
    tune = "redline",
  },
}
