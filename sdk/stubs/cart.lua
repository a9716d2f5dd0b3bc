---@meta
-- Made from Cartwheel's sdk/api. Do not edit.

---@class audio
audio = {}

---@class gfx
---The width of the screen: 256 pixels.
---
---```lua
---function _draw()
---  gfx.clear(24)
---  gfx.circle_fill(gfx.WIDTH / 2, gfx.HEIGHT / 2, 20, 14) -- in the middle
---end
---```
---@field WIDTH integer
---The height of the screen: 224 pixels.
---
---```lua
---function _draw()
---  gfx.clear(24)
---  gfx.circle_fill(gfx.WIDTH / 2, gfx.HEIGHT / 2, 20, 14) -- in the middle
---end
---```
---@field HEIGHT integer
---A colour that erases pixels when you draw into an image with `gfx.target`. On the screen it draws
---nothing.
---
---```lua
---local wall = gfx.new_image(64, 64)
---gfx.target(wall)
---gfx.clear(6)
---gfx.circle_fill(32, 32, 20, gfx.TRANSPARENT) -- cuts a hole
---gfx.target()
---
---function _draw()
---  gfx.clear(24)
---  gfx.blit(wall, 96, 80)
---end
---```
---@field TRANSPARENT integer
gfx = {}

---@class input
input = {}

---@class save
save = {}

---@class scores
scores = {}

---@class sys
sys = {}

---@class gfx.Font
---The height of one row of a font's text, in pixels.
---
---```lua
---local letters = gfx.font("letters.png")
---
---function _draw()
---  gfx.clear(24)
---  gfx.text("FIRST ROW", 8, 8, 3, { font = letters })
---  gfx.text("SECOND ROW", 8, 8 + letters.height, 14, { font = letters })
---end
---```
---@field height integer
local font = {}

---@class gfx.Image
---The image's width in pixels. For an Aseprite or GIF file, it is the width of one frame.
---
---```lua
---local picture = gfx.image("sprites.png")
---
---function _draw()
---  gfx.clear(24)
---  gfx.blit(picture, 128 - picture.width / 2, 112 - picture.height / 2) -- centred
---end
---```
---@field width integer
---The image's height in pixels. For an Aseprite or GIF file, it is the height of one frame.
---
---```lua
---local picture = gfx.image("sprites.png")
---
---function _draw()
---  gfx.clear(24)
---  gfx.blit(picture, 128 - picture.width / 2, 112 - picture.height / 2) -- centred
---end
---```
---@field height integer
---How many cells or frames the image has.
---
---```lua
---local sheet = gfx.image("sprites.png", { cell = 16 })
---
---function _draw()
---  gfx.clear(24)
---  for index = 1, sheet.cells do
---    gfx.sprite(sheet, index, index * sheet.cell_width, index * sheet.cell_height)
---  end
---end
---```
---@field cells integer
---The width of one cell, in pixels.
---
---```lua
---local sheet = gfx.image("sprites.png", { cell = 16 })
---
---function _draw()
---  gfx.clear(24)
---  for index = 1, sheet.cells do
---    gfx.sprite(sheet, index, index * sheet.cell_width, index * sheet.cell_height)
---  end
---end
---```
---@field cell_width integer
---The height of one cell, in pixels.
---
---```lua
---local sheet = gfx.image("sprites.png", { cell = 16 })
---
---function _draw()
---  gfx.clear(24)
---  for index = 1, sheet.cells do
---    gfx.sprite(sheet, index, index * sheet.cell_width, index * sheet.cell_height)
---  end
---end
---```
---@field cell_height integer
local image = {}

---@class gfx.Map
---The map's width, in cells.
---
---```lua
---local level = gfx.tilemap("level.tmx")
---
---function _draw()
---  gfx.clear(24)
---  gfx.text(level.width .. " by " .. level.height .. " cells", 8, 8, 3)
---  gfx.text(level.width * level.cell_width .. " pixels wide", 8, 20, 3)
---  gfx.text(level.height * level.cell_height .. " pixels high", 8, 32, 3)
---end
---```
---@field width integer
---The map's height, in cells.
---
---```lua
---local level = gfx.tilemap("level.tmx")
---
---function _draw()
---  gfx.clear(24)
---  gfx.text(level.width .. " by " .. level.height .. " cells", 8, 8, 3)
---  gfx.text(level.width * level.cell_width .. " pixels wide", 8, 20, 3)
---  gfx.text(level.height * level.cell_height .. " pixels high", 8, 32, 3)
---end
---```
---@field height integer
---The width of one cell, in pixels.
---
---```lua
---local level = gfx.tilemap("level.tmx")
---
---function _draw()
---  gfx.clear(24)
---  gfx.text(level.width .. " by " .. level.height .. " cells", 8, 8, 3)
---  gfx.text(level.width * level.cell_width .. " pixels wide", 8, 20, 3)
---  gfx.text(level.height * level.cell_height .. " pixels high", 8, 32, 3)
---end
---```
---@field cell_width integer
---The height of one cell, in pixels.
---
---```lua
---local level = gfx.tilemap("level.tmx")
---
---function _draw()
---  gfx.clear(24)
---  gfx.text(level.width .. " by " .. level.height .. " cells", 8, 8, 3)
---  gfx.text(level.width * level.cell_width .. " pixels wide", 8, 20, 3)
---  gfx.text(level.height * level.cell_height .. " pixels high", 8, 32, 3)
---end
---```
---@field cell_height integer
---The map's first column. It is 0 unless the map is infinite.
---
---```lua
---local level = gfx.tilemap("level.tmx")
---
---function _draw()
---  gfx.clear(24)
---  gfx.text("The first cell is " .. level.left .. ", " .. level.top, 8, 8, 3)
---end
---```
---@field left integer
---The map's first row. It is 0 unless the map is infinite.
---
---```lua
---local level = gfx.tilemap("level.tmx")
---
---function _draw()
---  gfx.clear(24)
---  gfx.text("The first cell is " .. level.left .. ", " .. level.top, 8, 8, 3)
---end
---```
---@field top integer
local map = {}

---Sets up the game. The console calls it once, after the top level of `main.lua` has run and before
---the first frame.
---
---```lua
---local star_x
---
---function _init() star_x = math.random(40, 216) end
---
---function _draw()
---  gfx.clear(24)
---  gfx.circle_fill(star_x, 112, 6, 14)
---end
---```
---@type fun()
_init = nil

---Moves the game on by one frame. Read the buttons and change the game's state here. It is given no
---delta time, because a frame always stands for 1/60 of a second.
---
---```lua
---local x = 0
---
---function _update() x = (x + 1) % 256 end
---
---function _draw()
---  gfx.clear(24)
---  gfx.circle_fill(x, 112, 8, 14)
---end
---```
---@type fun()
_update = nil

---Draws the frame, after `_update`. The screen keeps its pixels until you draw over them, so most
---games start with `gfx.clear`.
---
---```lua
---function _draw()
---  gfx.clear(24)
---  gfx.text("Hello!", 112, 106, 3)
---end
---```
---@type fun()
_draw = nil

---Lets you update the game in progress after you edit its code. The console calls it once after
---each edit, unless the edit changed only comments or spacing.
---
---```lua
---local edits = 0
---
---function _reload() edits = edits + 1 end
---
---function _draw()
---  gfx.clear(24)
---  gfx.text("Edit this text and save. Edits: " .. edits, 8, 8, 3)
---end
---```
---@type fun()
_reload = nil

---Tells your tests about the game. Return plain data: booleans, numbers, strings and tables of
---them. A test gets a copy from `console.inspect`.
---
---```lua
----- tests/age.lua
---console.step(10)
---assert(console.inspect().age == 10)
---```
---
---```lua
----- main.lua
---local age = 0
---
---function _update() age = age + 1 end
---function _inspect() return { age = age } end
---
---function _draw()
---  gfx.clear(24)
---  gfx.text("Age: " .. age, 8, 8, 3)
---end
---```
---@type fun(): any
_inspect = nil

---Runs another Lua file and returns what that file returns. The name `"enemies.bat"` means the
---cart's file `enemies/bat.lua`, and `"cartwheel.menu"` means an SDK module. A file runs only once,
---and later calls return the same value.
---
---```lua
----- enemies/bat.lua
---return { name = "The bat", health = 3 }
---```
---
---```lua
----- main.lua
---local bat = require("enemies.bat")
---
---function _draw()
---  gfx.clear(24)
---  gfx.text(bat.name .. " has " .. bat.health .. " health", 8, 8, 3)
---end
---```
---@param name string
---@return unknown module
function require(name) end

---Controls `require`, as in standard Lua. `package.path` adds places in the cart to search,
---`package.loaded` holds the modules that have run, and `package.preload` holds functions that make
---modules.
---
---```lua
----- lib/greeting.lua
---return "Hello from the lib folder"
---```
---
---```lua
----- main.lua
---package.path = package.path .. ";lib/?.lua"
---local greeting = require("greeting")
---
---function _draw()
---  gfx.clear(24)
---  gfx.text(greeting, 8, 8, 3)
---end
---```
---@type table
package = {}

---Returns a random number. `math.random(1, 6)` is a whole number from 1 to 6, and `math.random()`
---is a fraction from 0 up to 1. You need no `math.randomseed`, because each game starts with a new
---seed. A rewind or a replay gets the same numbers again.
---
---```lua
---local die = 1
---
---function _update()
---  if input.pressed("a") then die = math.random(1, 6) end
---end
---
---function _draw()
---  gfx.clear(24)
---  gfx.text("Press Z to roll: " .. die, 8, 8, 3)
---end
---```
---@param low? integer
---@param high? integer
---@return number number
function math.random(low, high) end

---Holds only `os.clock` and `os.time`. Both count frames and never read the computer's clock, so a
---replay sees the same times.
---
---```lua
---function _draw()
---  gfx.clear(24)
---  gfx.text("Running for " .. math.floor(os.clock()) .. " seconds", 8, 8, 3)
---end
---```
---@type table
os = {}

---Returns the game's age in seconds, with a fraction. That is the number of completed frames
---divided by 60.
---
---```lua
---function _draw()
---  gfx.clear(24)
---  gfx.circle_fill(128 + 80 * math.sin(os.clock()), 112, 8, 14)
---end
---```
---@return number seconds
function os.clock() end

---Returns a whole number that grows by 1 every 60 frames. It starts from a number that depends on
---the game's seed, so it does not tell you the date.
---
---```lua
---local start = os.time()
---
---function _draw()
---  gfx.clear(24)
---  gfx.text("Seconds played: " .. os.time() - start, 8, 8, 3)
---end
---```
---@return integer seconds
function os.time() end

---Returns the items of a list as separate values. It is `table.unpack`, under the name that
---libraries for Lua 5.1 use.
---
---```lua
---local box = { 96, 80, 64, 64, 14 }
---
---function _draw()
---  gfx.clear(24)
---  gfx.rect_fill(unpack(box))
---end
---```
---@type function
unpack = {}

---Compiles a string of Lua into a function. It is `load`, under the name that libraries for Lua 5.1
---use.
---
---```lua
---local sum = loadstring("return 2 + 3")
---
---function _draw()
---  gfx.clear(24)
---  gfx.text("2 + 3 = " .. sum(), 8, 8, 3)
---end
---```
---@type function
loadstring = {}

---@class gfx.LineOptions
---The thickness in pixels, 1 by default. A wide line has square ends.
---@field width? number

---Fills the whole screen with one colour, whatever `gfx.clip` says. If an image is the target, it
---fills that image. With no colour, the screen becomes colour 0 and an image becomes transparent.
---
---```lua
---function _draw()
---  gfx.clear(26)
---  gfx.text("A blue screen", 8, 8, 3)
---end
---```
---@param color? number
function gfx.clear(color) end

---Draws one pixel at (x, y).
---
---```lua
---function _draw()
---  gfx.clear(24)
---  for x = 0, 255 do
---    gfx.pixel(x, 112 + 40 * math.sin(x / 20), 14)
---  end
---end
---```
---@param x number
---@param y number
---@param color number
function gfx.pixel(x, y, color) end

---Returns the colour of the pixel that `gfx.pixel` would draw at (x, y), so the camera counts. It
---returns `nil` if that pixel is transparent or outside the target.
---
---```lua
---function _draw()
---  gfx.clear(24)
---  gfx.circle_fill(128, 112, 50, 6)
---  local x, y = input.mouse()
---  gfx.text("Colour under the mouse: " .. tostring(gfx.get(x, y)), 8, 8, 3)
---end
---```
---@param x number
---@param y number
---@return integer? color
function gfx.get(x, y) end

---Draws a straight line from (x0, y0) to (x1, y1), including both ends.
---
---```lua
---function _draw()
---  gfx.clear(24)
---  gfx.line(40, 40, 216, 100, 3)
---  gfx.line(40, 120, 216, 180, 14, { width = 5 })
---end
---```
---@param x0 number
---@param y0 number
---@param x1 number
---@param y1 number
---@param color number
---@param options? gfx.LineOptions
function gfx.line(x0, y0, x1, y1, color, options) end

---Draws the outline of a rectangle whose top left is (x, y). The outline is one pixel thick, and
---lies inside `width` and `height`.
---
---```lua
---function _draw()
---  gfx.clear(24)
---  gfx.rect(78, 82, 100, 60, 14)
---end
---```
---@param x number
---@param y number
---@param width number
---@param height number
---@param color number
function gfx.rect(x, y, width, height, color) end

---Draws a filled rectangle whose top left is (x, y). `width` and `height` are in pixels.
---
---```lua
---local health = 0.7
---
---function _draw()
---  gfx.clear(24)
---  gfx.rect_fill(78, 106, 100, 12, 4)
---  gfx.rect_fill(78, 106, 100 * health, 12, 18)
---end
---```
---@param x number
---@param y number
---@param width number
---@param height number
---@param color number
function gfx.rect_fill(x, y, width, height, color) end

---Draws the outline of a circle whose centre is (x, y). The circle is `2 * radius + 1` pixels
---across.
---
---```lua
---function _draw()
---  gfx.clear(24)
---  gfx.circle(128, 112, sys.frame() % 60, 22)
---end
---```
---@param x number
---@param y number
---@param radius number
---@param color number
function gfx.circle(x, y, radius, color) end

---Draws a filled circle whose centre is (x, y). The circle is `2 * radius + 1` pixels across.
---
---```lua
---function _draw()
---  gfx.clear(24)
---  gfx.circle_fill(128, 112, 40, 14)
---end
---```
---@param x number
---@param y number
---@param radius number
---@param color number
function gfx.circle_fill(x, y, radius, color) end

---Draws the outline of the ellipse that fits in a rectangle. (x, y) is the rectangle's top left,
---and not the ellipse's centre.
---
---```lua
---function _draw()
---  gfx.clear(24)
---  gfx.rect(68, 82, 120, 60, 25)
---  gfx.ellipse(68, 82, 120, 60, 14)
---end
---```
---@param x number
---@param y number
---@param width number
---@param height number
---@param color number
function gfx.ellipse(x, y, width, height, color) end

---Draws the filled ellipse that fits in a rectangle. (x, y) is the rectangle's top left, and not
---the ellipse's centre.
---
---```lua
---function _draw()
---  gfx.clear(18)
---  gfx.ellipse_fill(108, 130, 40, 12, 17) -- the ball's shadow
---  gfx.circle_fill(128, 100, 16, 6)
---end
---```
---@param x number
---@param y number
---@param width number
---@param height number
---@param color number
function gfx.ellipse_fill(x, y, width, height, color) end

---Draws the outline of a triangle whose corners are (x0, y0), (x1, y1) and (x2, y2).
---
---```lua
---function _draw()
---  gfx.clear(24)
---  gfx.triangle(128, 60, 188, 160, 68, 160, 14)
---end
---```
---@param x0 number
---@param y0 number
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param color number
function gfx.triangle(x0, y0, x1, y1, x2, y2, color) end

---Draws a filled triangle whose corners are (x0, y0), (x1, y1) and (x2, y2).
---
---```lua
---function _draw()
---  gfx.clear(24)
---  gfx.triangle_fill(128, 60, 188, 160, 68, 160, 18)
---end
---```
---@param x0 number
---@param y0 number
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param color number
function gfx.triangle_fill(x0, y0, x1, y1, x2, y2, color) end

---Draws the outline of a shape with up to 4,096 corners. It joins each corner to the next, and the
---last to the first. `points` is a flat list of their coordinates: `{ x1, y1, x2, y2, ... }`.
---
---```lua
---local house = { 128, 60, 178, 110, 178, 170, 78, 170, 78, 110 }
---
---function _draw()
---  gfx.clear(24)
---  gfx.polygon(house, 14)
---end
---```
---@param points number[]
---@param color number
function gfx.polygon(points, color) end

---Draws a filled shape with up to 4,096 corners. The shape may be concave. Where it overlaps
---itself, it has a hole. `points` is a flat list of the corners' coordinates: `{ x1, y1, x2, y2,
---... }`.
---
---```lua
---local ship = { 128, 60, 178, 170, 128, 140, 78, 170 }
---
---function _draw()
---  gfx.clear(24)
---  gfx.polygon_fill(ship, 22)
---end
---```
---@param points number[]
---@param color number
function gfx.polygon_fill(points, color) end

---Fills the area of one colour that contains (x, y), like the bucket in a paint program. The fill
---stops at any other colour, and at the edge of the clip.
---
---```lua
---function _draw()
---  gfx.clear(24)
---  gfx.circle(108, 112, 40, 3)
---  gfx.circle(148, 112, 40, 3)
---  gfx.flood(128, 112, 6) -- only where the circles overlap
---end
---```
---@param x number
---@param y number
---@param color number
function gfx.flood(x, y, color) end

---Slides rows of what you have drawn sideways, for water or heat haze. The first of `offsets` moves
---row `top` right by that many pixels, the second moves the row below, and so on. Pixels that leave
---the clip on one side come back on the other. `top` is 0 if left out.
---
---```lua
---function _draw()
---  gfx.clear(24)
---  gfx.circle_fill(128, 112, 50, 14)
---  local offsets = {}
---  for row = 1, 60 do
---    offsets[row] = 4 * math.sin(row / 3 + sys.frame() / 10)
---  end
---  gfx.shift_rows(offsets, 112)
---end
---```
---@param offsets number[]
---@param top? number
function gfx.shift_rows(offsets, top) end

---@alias gfx.BlendMode "mix"|"add"|"subtract"|"multiply"

---Scrolls all later drawing, so that the point (x, y) of your world lands at the top left of the
---screen. Call it with no arguments before you draw things that stay in place, such as a score.
---`cartwheel.camera` can follow a player for you.
---
---```lua
---local level = gfx.tilemap("level.tmx")
---
---function _draw()
---  gfx.clear(24)
---  gfx.camera(sys.frame() % 512, 0)
---  gfx.map(level, 0, 0)
---  gfx.camera()
---  gfx.text("This text stays still", 8, 8, 0)
---end
---```
---@param x? number
---@param y? number
function gfx.camera(x, y) end

---Limits all later drawing to a rectangle whose top left is (x, y). The rectangle is in screen
---pixels, so the camera does not move it. With no arguments, it allows drawing everywhere again.
---
---```lua
---function _draw()
---  gfx.clear(24)
---  gfx.clip(0, 0, 128, 224)
---  gfx.circle_fill(128, 112, 50, 14) -- only its left half shows
---  gfx.clip()
---end
---```
---@param x? number
---@param y? number
---@param width? number
---@param height? number
function gfx.clip(x, y, width, height) end

---Makes later drawing use the colour `to` in place of the colour `from`. It applies to images too,
---so one sprite can appear in several colours. Pixels that are already drawn stay as they are. With
---`count`, it swaps that many colours in a row, such as the four shades of a ramp. With no
---arguments, it ends every swap.
---
---```lua
---local gem = gfx.image_from(".#.\n###\n.#.", { ["#"] = 6 })
---
---function _draw()
---  gfx.clear(24)
---  gfx.blit(gem, 60, 88, { scale = 16 })
---  gfx.swap(6, 18) -- red becomes green
---  gfx.blit(gem, 148, 88, { scale = 16 })
---  gfx.swap()
---end
---```
---@param from? number
---@param to? number
---@param count? integer
function gfx.swap(from, to, count) end

---Makes later drawing skip some of its pixels in an even pattern, so that it looks see-through.
---`share` is how much is drawn, from 0 (nothing) to 1 (everything). It is 1 if left out.
---
---```lua
---function _draw()
---  gfx.clear(24)
---  gfx.circle_fill(108, 112, 40, 6)
---  gfx.dither(0.5)
---  gfx.circle_fill(148, 112, 40, 3)
---  gfx.dither()
---end
---```
---@param share? number
function gfx.dither(share) end

---Makes later drawing go through a repeating 4×4 pattern, for stripes and checks. A pixel is drawn
---only where the pattern has a 1. Each hex digit of `bits` is one row, so `0x8000` is the top left
---pixel alone and `0xFFFF` is every pixel. It replaces any dither. With no argument, every pixel is
---drawn again.
---
---```lua
---function _draw()
---  gfx.clear(24)
---  gfx.pattern(0xFF00) -- two rows on, two rows off
---  gfx.circle_fill(128, 112, 50, 10)
---  gfx.pattern()
---end
---```
---@param bits? integer
function gfx.pattern(bits) end

---Makes later drawing blend with what is under it, for glass, light and shadow. `mode` is `"mix"`,
---`"add"`, `"subtract"` or `"multiply"`. `amount` is the strength from 0 to 1, and is 0.5 if left
---out. With no arguments, it turns blending off. `gfx.clear` never blends.
---
---```lua
---function _draw()
---  gfx.clear(24)
---  gfx.circle_fill(108, 112, 40, 6)
---  gfx.blend("add", 0.8)
---  gfx.circle_fill(148, 112, 40, 18)
---  gfx.blend()
---end
---```
---@param mode? gfx.BlendMode
---@param amount? number
function gfx.blend(mode, amount) end

---Darkens the whole screen, for a fade between scenes. `amount` goes from 0 (unchanged) to 1
---(black). It changes how the screen is shown, and not the pixels that you drew. `amount` is 0 if
---left out.
---
---```lua
---function _draw()
---  gfx.clear(26)
---  gfx.text("Good night", 100, 106, 3)
---  gfx.fade(sys.frame() % 120 / 120)
---end
---```
---@param amount? number
function gfx.fade(amount) end

---Reads or changes one entry of the palette. `index` is from 0 to 255. If you give `rgb`, written
---as `0xRRGGBB`, every pixel of that index takes the new colour, including those already drawn. It
---returns the entry's colour, after any change.
---
---```lua
---gfx.palette(40, 0xFF69B4)
---
---function _draw()
---  gfx.clear(24)
---  gfx.circle_fill(128, 112, 40, 40)
---  gfx.text(("Colour 40 is %06X"):format(gfx.palette(40)), 8, 8, 3)
---end
---```
---@param index number
---@param rgb? integer
---@return integer rgb
function gfx.palette(index, rgb) end

---Returns a list of the colours in a palette file, each as `0xRRGGBB`. It does not change the
---palette. Give the colours to `gfx.palette` to light one level differently from the next.
---
---```lua
----- dusk.hex
---2b1d52
---7a3670
---d9605a
---ffb865
---```
---
---```lua
----- main.lua
---local dusk = gfx.read_palette("dusk.hex")
---
---function _draw()
---  for index, rgb in ipairs(dusk) do
---    gfx.palette(39 + index, rgb)
---    gfx.rect_fill(0, (index - 1) * 56, 256, 56, 39 + index)
---  end
---end
---```
---@param path string
---@return integer[] colours
function gfx.read_palette(path) end

---Returns a palette index for any colour, written as `0xRRGGBB`. If the palette lacks that colour,
---the colour takes a free entry, from 255 down. If no entry is free, you get the nearest colour.
---
---```lua
---function _draw()
---  gfx.clear(24)
---  gfx.circle_fill(128, 112, 40, gfx.color(0x20B2AA))
---end
---```
---@param rgb integer
---@return integer color
function gfx.color(rgb) end

---@class gfx.TextOptions
---One of the console's two fonts, or a font from `gfx.font`. The default is `"normal"`.
---@field font? "normal"|"small"|gfx.Font
---Whether `x` is the left edge, the middle or the right edge of each row. The default is `"left"`.
---@field align? "left"|"center"|"right"
---Multiplies the size of the letters. The default is 1.
---@field scale? number
---Breaks the text into rows of at most this many pixels.
---@field wrap? number
---Draws a border of this colour around the letters.
---@field outline? number
---Draws a copy in this colour, below and to the right.
---@field shadow? number

---@class gfx.FontOptions
---For a picture: the size of each letter's cell, as one number or `{ width, height }`. The default
---is 8.
---@field cell? integer|integer[]
---For a picture: its letters in reading order. The default is ASCII, starting from the space.
---@field chars? string
---For a picture: trims the empty columns beside each letter, so that narrow letters take less room.
---@field proportional? boolean
---For TTF and OTF: the size, as the pixels in an em. The default is the size that a pixel font was
---drawn for, or else 16.
---@field size? integer

---Draws text or a number, with its top left at (x, y). A `\n` in the text starts a new row.
---
---```lua
---function _draw()
---  gfx.clear(24)
---  gfx.text("Score: " .. 120, 8, 8, 3)
---  gfx.text("GAME OVER", 128, 90, 14, { align = "center", scale = 2, shadow = 5 })
---  gfx.text("A long line breaks into rows.", 8, 160, 27, { wrap = 80 })
---end
---```
---@param text string|number
---@param x number
---@param y number
---@param color number
---@param options? gfx.TextOptions
function gfx.text(text, x, y, color, options) end

---Returns the width and height in pixels that `gfx.text` would cover, without any outline or
---shadow. Give it the same options as `gfx.text`.
---
---```lua
---function _draw()
---  gfx.clear(24)
---  local width, height = gfx.text_size("A box that fits")
---  gfx.rect_fill(80, 100, width + 8, height + 8, 5)
---  gfx.text("A box that fits", 84, 104, 3)
---end
---```
---@param text string|number
---@param options? gfx.TextOptions
---@return integer width
---@return integer height
function gfx.text_size(text, options) end

---Loads a font from the cart's folder, for the `font` option of `gfx.text`. The file is a TTF, OTF
---or BDF font, or a picture with one letter in each cell.
---
---```lua
---local letters = gfx.font("letters.png", { cell = 8 })
---
---function _draw()
---  gfx.clear(24)
---  gfx.text("A FONT OF MY OWN", 64, 108, 14, { font = letters })
---end
---```
---@param path string
---@param options? gfx.FontOptions
---@return gfx.Font font
function gfx.font(path, options) end

---@class gfx.Slice
---Its left edge, in pixels from the frame's left.
---@field x integer
---Its top edge, in pixels from the frame's top.
---@field y integer
---Its width in pixels.
---@field width integer
---Its height in pixels.
---@field height integer
---The middle of a nine-slice panel, measured from the slice's top left. Other slices have none.
---@field center? {x: integer, y: integer, width: integer, height: integer}
---Its pivot, in pixels from the slice's left, if it has one.
---@field pivot_x? integer
---Its pivot, in pixels from the slice's top, if it has one.
---@field pivot_y? integer

---@class gfx.ImageOptions
---Cuts the image into cells of this size, for `gfx.sprite`. Give one number or `{ width, height }`.
---@field cell? integer|integer[]
---Loads one Aseprite layer or group, in place of all the visible ones.
---@field layer? string
---Keeps an indexed file's own palette indexes, in place of finding an entry for each colour.
---@field indexed? boolean

---@class gfx.SheetOptions
---Cuts the image into cells of this size, for `gfx.sprite`. Give one number or `{ width, height }`.
---@field cell? integer|integer[]

---@class gfx.BlitOptions
---Mirrors the image from left to right.
---@field flip_x? boolean
---Mirrors the image from top to bottom.
---@field flip_y? boolean
---Multiplies its size, keeping its top left in place. The default is 1.
---@field scale? number
---Multiplies its width, on top of `scale`.
---@field scale_x? number
---Multiplies its height, on top of `scale`.
---@field scale_y? number
---Turns it clockwise about its centre, in radians.
---@field angle? number
---Draws only the part `{ x, y, width, height }` of the image, or of the cell.
---@field source? number[]
---The point `{ x, y }` of the drawn part that lands on the call's (x, y). Mirroring, scaling and
---turning are then about that point.
---@field origin? number[]
---Draws every opaque pixel in this one colour, which may be `gfx.TRANSPARENT`.
---@field tint? number

---Loads a PNG, Aseprite, GIF, JPEG or BMP file and returns it as an image. `path` starts at the
---cart's folder. The same path and options always give the same image.
---
---```lua
---local picture = gfx.image("sprites.png")
---local sheet = gfx.image("sprites.png", { cell = 16 })
---
---function _draw()
---  gfx.clear(24)
---  gfx.blit(picture, 88, 80) -- the whole file
---  gfx.sprite(sheet, 3, 120, 120) -- its third cell
---end
---```
---@param path string
---@param options? gfx.ImageOptions
---@return gfx.Image image
function gfx.image(path, options) end

---Makes an image from text, so that a small sprite needs no file. Each line of `text` is a row, and
---each character is a pixel. `colors` gives the colour of each character. A `.` or a space is
---transparent.
---
---```lua
---local face = gfx.image_from(".###.\n#o#o#\n#####\n#ooo#\n.###.", { ["#"] = 14, o = 8 })
---
---function _draw()
---  gfx.clear(24)
---  gfx.blit(face, 108, 92, { scale = 8 })
---end
---```
---@param text string
---@param colors table<string|integer, number>
---@param options? gfx.SheetOptions
---@return gfx.Image image
function gfx.image_from(text, colors, options) end

---Makes a transparent image of `width` by `height` pixels. Draw into it with `gfx.target`.
---
---```lua
---local ball = gfx.new_image(17, 17)
---gfx.target(ball)
---gfx.circle_fill(8, 8, 8, 6)
---gfx.target()
---
---function _draw()
---  gfx.clear(24)
---  gfx.blit(ball, 120, 104)
---end
---```
---@param width number
---@param height number
---@param options? gfx.SheetOptions
---@return gfx.Image image
function gfx.new_image(width, height, options) end

---Loads one of the player's own pictures, scaled and cut to fill the screen. `name` comes from
---`sys.pictures` or `sys.dropped_picture`. If the picture cannot be loaded, it returns `nil` and a
---message for the player.
---
---```lua
---local photo, problem
---
---function _update()
---  local name = sys.dropped_picture()
---  if not name then return end
---  photo, problem = gfx.picture(name)
---end
---
---function _draw()
---  gfx.clear(24)
---  if photo then gfx.blit(photo, 0, 0) end
---  gfx.text(problem or "Drop a picture on the window", 8, 8, 3)
---end
---```
---@param name string
---@return gfx.Image? image
---@return string? problem
function gfx.picture(name) end

---Draws a whole image with its top left at (x, y). The options can mirror, scale, turn or tint it.
---
---```lua
---local picture = gfx.image("sprites.png")
---
---function _draw()
---  gfx.clear(24)
---  gfx.blit(picture, 8, 8)
---  gfx.blit(picture, 8, 40, { scale = 3 })
---  gfx.blit(picture, 88, 150, { angle = sys.frame() / 60 })
---end
---```
---@param image gfx.Image
---@param x number
---@param y number
---@param options? gfx.BlitOptions
function gfx.blit(image, x, y, options) end

---Draws one cell of a sprite sheet, or one frame of an Aseprite or GIF file, with its top left at
---(x, y). `index` counts from 1, along the top row of the sheet and then along each row below. The
---options are those of `gfx.blit`.
---
---```lua
---local sheet = gfx.image("sprites.png", { cell = 16 })
---
---function _draw()
---  gfx.clear(24)
---  gfx.sprite(sheet, 1, 80, 104)
---  gfx.sprite(sheet, 1, 112, 104, { flip_x = true })
---  gfx.sprite(sheet, 5, 144, 96, { scale = 2 })
---end
---```
---@param image gfx.Image
---@param index number
---@param x number
---@param y number
---@param options? gfx.BlitOptions
function gfx.sprite(image, index, x, y, options) end

---Stretches a small image into a panel of any size, with its top left at (x, y). The image's
---corners are `border` pixels square and keep their size. Its edges and middle stretch to fill
---`width` and `height`. Of a sprite sheet, it uses the first cell.
---
---```lua
---local panel = gfx.image("panel.png")
---
---function _draw()
---  gfx.clear(24)
---  gfx.nine_slice(panel, 48, 40, 160, 100, 4)
---  gfx.nine_slice(panel, 88, 156, 80, 24, 4)
---end
---```
---@param image gfx.Image
---@param x number
---@param y number
---@param width number
---@param height number
---@param border number
function gfx.nine_slice(image, x, y, width, height, border) end

---Copies the screen, as it is now, into the top left of an image. Use it for a transition, a
---reflection or a picture in a picture.
---
---```lua
---local copy = gfx.new_image(gfx.WIDTH, gfx.HEIGHT)
---
---function _draw()
---  gfx.clear(26)
---  gfx.circle_fill(128, 112, 50, 14)
---  gfx.copy_screen(copy)
---  gfx.blit(copy, 8, 8, { scale = 0.25 })
---  gfx.rect(8, 8, 64, 56, 3)
---end
---```
---@param image gfx.Image
function gfx.copy_screen(image) end

---Sends all later drawing into an image, which starts with no camera or clip. With no argument, it
---sends drawing back to the screen. Every frame starts with the screen as the target.
---
---```lua
---local paper = gfx.new_image(gfx.WIDTH, gfx.HEIGHT)
---
---function _draw()
---  local x, y = input.mouse()
---  gfx.target(paper)
---  gfx.circle_fill(x, y, 3, 14)
---  gfx.target()
---  gfx.clear(24)
---  gfx.blit(paper, 0, 0)
---  gfx.text("Move the mouse to paint", 8, 8, 3)
---end
---```
---@param image? gfx.Image
function gfx.target(image) end

---Returns the frame of an animation that should show now, for `gfx.sprite`. `tag` names an Aseprite
---tag, and `nil` means the whole file. `time` is how many console frames have passed since the
---animation began. It follows the file's frame times, and the tag's direction and repeat count.
---
---```lua
---local hero = gfx.image("hero.aseprite")
---
---function _draw()
---  gfx.clear(24)
---  gfx.sprite(hero, hero:frame("run", sys.frame()), 96, 80, { scale = 4 })
---end
---```
---@param tag string?
---@param time number
---@return integer index
function image:frame(tag, time) end

---Returns how long one frame of an Aseprite or GIF file lasts, in milliseconds. `index` counts from 1.
---
---```lua
---local hero = gfx.image("hero.aseprite")
---
---function _draw()
---  gfx.clear(24)
---  gfx.text("Frame 1 lasts " .. hero:duration(1) .. " ms", 8, 8, 3)
---end
---```
---@param index integer
---@return integer milliseconds
function image:duration(index) end

---Returns the first and last frame of an Aseprite tag, counted from 1.
---
---```lua
---local hero = gfx.image("hero.aseprite")
---
---function _draw()
---  gfx.clear(24)
---  local first, last = hero:tag("run")
---  for index = first, last do
---    gfx.sprite(hero, index, 8 + (index - first) * 40, 96, { scale = 2 })
---  end
---end
---```
---@param name string
---@return integer first
---@return integer last
function image:tag(name) end

---Returns a list of the names of an Aseprite file's tags.
---
---```lua
---local hero = gfx.image("hero.aseprite")
---
---function _draw()
---  gfx.clear(24)
---  gfx.text("Tags: " .. table.concat(hero:tags(), ", "), 8, 8, 3)
---end
---```
---@return string[] names
function image:tags() end

---Returns the rectangle that an Aseprite slice marks, such as a hit box. A slice can differ from
---frame to frame, so `index` says which frame, and is 1 if left out. It returns `nil` if that frame
---does not have the slice.
---
---```lua
---local hero = gfx.image("hero.aseprite")
---
---function _draw()
---  gfx.clear(24)
---  gfx.sprite(hero, 1, 120, 104)
---  local box = hero:slice("body", 1)
---  if box then gfx.rect(120 + box.x, 104 + box.y, box.width, box.height, 6) end
---end
---```
---@param name string
---@param index? number
---@return gfx.Slice? slice
function image:slice(name, index) end

---Returns a list of the names of an Aseprite file's slices.
---
---```lua
---local hero = gfx.image("hero.aseprite")
---
---function _draw()
---  gfx.clear(24)
---  gfx.text("Slices: " .. table.concat(hero:slices(), ", "), 8, 8, 3)
---end
---```
---@return string[] names
function image:slices() end

---Returns a number that changes whenever the image's file does. If you make other images from this
---one, compare its checksum in each frame, and make them again when it changes.
---
---```lua
---local hero = gfx.image("hero.aseprite")
---local shadow = gfx.new_image(hero.width, hero.height)
---local made_from
---
---function _draw()
---  if made_from ~= hero:checksum() then
---    made_from = hero:checksum()
---    gfx.target(shadow)
---    gfx.clear(gfx.TRANSPARENT)
---    gfx.blit(hero, 0, 0, { tint = 0 })
---    gfx.target()
---  end
---  gfx.clear(26)
---  gfx.blit(shadow, 96, 80, { scale = 4 })
---end
---```
---@return integer checksum
function image:checksum() end

---@class gfx.MapOptions
---Draws only this layer or group, even if it is hidden.
---@field layer? string

---@class gfx.CellOptions
---Mirrors the tile from left to right.
---@field flip_x? boolean
---Mirrors the tile from top to bottom.
---@field flip_y? boolean
---Swaps the tile's x and y, before the other two flips.
---@field flip_diagonal? boolean

---@class gfx.MapObject
---Tiled's number for it.
---@field id integer
---Its name, or `""` if it has none.
---@field name string
---Its class, or else its tile's class, or else `""`.
---@field class string
---The name of its layer.
---@field layer string
---What kind of object it is.
---@field shape "rect"|"ellipse"|"capsule"|"point"|"polyline"|"polygon"|"text"|"tile"
---Its left edge, in the map's pixels.
---@field x number
---Its top edge, in the map's pixels. This holds for tile objects too.
---@field y number
---Its width in pixels.
---@field width number
---Its height in pixels.
---@field height number
---How far it is turned clockwise, in radians.
---@field angle number
---Whether Tiled shows it.
---@field visible boolean
---Its custom properties, with any others that its tile has.
---@field properties table<string, any>
---The corners of a polyline or polygon, measured from `x` and `y`.
---@field points? {x: number, y: number}[]
---The words of a text object.
---@field text? string
---The tile of a tile object, for `gfx.tile`.
---@field tile? integer
---Whether that tile is mirrored from left to right.
---@field flip_x? boolean
---Whether that tile is mirrored from top to bottom.
---@field flip_y? boolean

---Loads a Tiled map, in XML or JSON, with its tilesets and their pictures. `path` starts at the
---cart's folder. Load a map once, at the top of a file. It reloads whenever you save it.
---
---```lua
---local level = gfx.tilemap("level.tmx")
---
---function _draw()
---  gfx.clear(27)
---  gfx.map(level, 0, 0)
---end
---```
---@param path string
---@return gfx.Map map
function gfx.tilemap(path) end

---Draws a map's visible tile and image layers, with the map's top left at the pixel (x, y). It does
---not draw objects. To put a sprite between two layers, draw one layer at a time.
---
---```lua
---local level = gfx.tilemap("level.tmx")
---local sheet = gfx.image("sprites.png", { cell = 16 })
---
---function _draw()
---  gfx.clear(27)
---  gfx.map(level, 0, 0, { layer = "sky" })
---  gfx.sprite(sheet, 1, 120, 182) -- its feet are behind the ground
---  gfx.map(level, 0, 0, { layer = "ground" })
---end
---```
---@param map gfx.Map
---@param x number
---@param y number
---@param options? gfx.MapOptions
function gfx.map(map, x, y, options) end

---Draws one tile from a map's tilesets, with its top left at the pixel (x, y). The options are
---those of `gfx.blit`.
---
---```lua
---local level = gfx.tilemap("level.tmx")
---
---function _draw()
---  gfx.clear(24)
---  gfx.tile(level, 1, 96, 80, { scale = 4 })
---end
---```
---@param map gfx.Map
---@param tile integer
---@param x number
---@param y number
---@param options? gfx.BlitOptions
function gfx.tile(map, tile, x, y, options) end

---Returns the tile in the cell at column `x` and row `y`. It returns 0 for an empty cell, and
---outside the map. If you leave out `layer`, it reads the bottom tile layer.
---
---```lua
---local level = gfx.tilemap("level.tmx")
---
---function _draw()
---  gfx.clear(27)
---  gfx.map(level, 0, 0)
---  local column, row = level:cell_at(input.mouse())
---  gfx.text("Tile under the mouse: " .. level:get(column, row, "ground"), 8, 8, 0)
---end
---```
---@param x number
---@param y number
---@param layer? string
---@return integer tile
function map:get(x, y, layer) end

---Returns three booleans that say how the tile at column `x` and row `y` is flipped: left to right,
---top to bottom, and along its diagonal. If you leave out `layer`, it reads the bottom tile layer.
---
---```lua
---local level = gfx.tilemap("level.tmx")
---level:set(8, 6, 1, "ground", { flip_y = true })
---
---function _draw()
---  gfx.clear(27)
---  gfx.map(level, 0, 0)
---  local _, flip_y = level:flips(8, 6, "ground")
---  gfx.text("Upside down: " .. tostring(flip_y), 8, 8, 0)
---end
---```
---@param x number
---@param y number
---@param layer? string
---@return boolean flip_x
---@return boolean flip_y
---@return boolean flip_diagonal
function map:flips(x, y, layer) end

---Puts a tile in the cell at column `x` and row `y`. Tile 0 empties the cell. If you leave out
---`layer`, it changes the bottom tile layer. Outside the map it does nothing, and it never changes
---the map's file.
---
---```lua
---local level = gfx.tilemap("level.tmx")
---
---function _update()
---  local column, row = level:cell_at(input.mouse())
---  if input.down("mouse_left") then level:set(column, row, 1, "ground") end
---end
---
---function _draw()
---  gfx.clear(27)
---  gfx.map(level, 0, 0)
---  gfx.text("Click to build", 8, 8, 0)
---end
---```
---@param x number
---@param y number
---@param tile integer
---@param layer? string
---@param options? gfx.CellOptions
function map:set(x, y, tile, layer, options) end

---Returns the column and row of the cell that contains the pixel (x, y), measured from the map's
---top left. It works for every shape of cell, including isometric and hexagonal ones. The cell may
---be outside the map.
---
---```lua
---local level = gfx.tilemap("level.tmx")
---
---function _draw()
---  gfx.clear(27)
---  gfx.map(level, 0, 0)
---  local column, row = level:cell_at(input.mouse())
---  gfx.text("The mouse is in cell " .. column .. ", " .. row, 8, 8, 0)
---end
---```
---@param x number
---@param y number
---@return integer column
---@return integer row
function map:cell_at(x, y) end

---Returns where a cell is, in pixels from the map's top left. The point is the top left of the box
---around the cell.
---
---```lua
---local level = gfx.tilemap("level.tmx")
---
---function _draw()
---  gfx.clear(27)
---  gfx.map(level, 0, 0)
---  local x, y = level:position(7, 5)
---  gfx.rect_fill(x, y, level.cell_width, level.cell_height, 6)
---end
---```
---@param column number
---@param row number
---@return integer x
---@return integer y
function map:position(column, row) end

---Undoes every `map:set`, so that each cell is as the map's file has it. Use it when a level starts
---again.
---
---```lua
---local level = gfx.tilemap("level.tmx")
---
---function _update()
---  level:set(math.random(0, 15), math.random(2, 11), 1, "ground")
---  if input.pressed("a") then level:reset() end
---end
---
---function _draw()
---  gfx.clear(27)
---  gfx.map(level, 0, 0)
---  gfx.text("Press Z to reset the map", 8, 8, 0)
---end
---```
function map:reset() end

---Returns a number that changes whenever the map's file, its tilesets or its pictures do. `map:set`
---does not change it. If play builds something from a map, compare its checksum in each frame, and
---build it again when that changes.
---
---```lua
---local level = gfx.tilemap("level.tmx")
---local minimap = gfx.new_image(level.width, level.height)
---local made_from
---
---function _draw()
---  if made_from ~= level:checksum() then
---    made_from = level:checksum()
---    gfx.target(minimap)
---    for row = 0, level.height - 1 do
---      for column = 0, level.width - 1 do
---        gfx.pixel(column, row, level:get(column, row, "ground") == 0 and 24 or 18)
---      end
---    end
---    gfx.target()
---  end
---  gfx.clear(27)
---  gfx.map(level, 0, 0)
---  gfx.blit(minimap, 8, 8, { scale = 2 })
---end
---```
---@return integer checksum
function map:checksum() end

---Returns a list of the names of the map's layers and groups, from the bottom one up.
---
---```lua
---local level = gfx.tilemap("level.tmx")
---
---function _draw()
---  gfx.clear(24)
---  gfx.text("Layers: " .. table.concat(level:layers(), ", "), 8, 8, 3)
---end
---```
---@return string[] names
function map:layers() end

---Returns a list of the objects that you placed in Tiled, such as coins, enemies and doors. `layer`
---names one object layer or group. If you leave it out, you get the objects of the whole map. Other
---kinds of layer have no objects. Each call makes a new list, which you may change.
---
---```lua
---local level = gfx.tilemap("level.tmx")
---local sheet = gfx.image("sprites.png", { cell = 16 })
---
---function _draw()
---  gfx.clear(27)
---  gfx.map(level, 0, 0)
---  for _, object in ipairs(level:objects("things")) do
---    if object.class == "coin" then gfx.sprite(sheet, 3, object.x, object.y) end
---  end
---end
---```
---@param layer? string
---@return gfx.MapObject[] objects
function map:objects(layer) end

---Returns a table of the custom properties that you gave to a layer in Tiled. If you leave out
---`layer`, it returns those of the map itself.
---
---```lua
---local level = gfx.tilemap("level.tmx")
---
---function _draw()
---  gfx.clear(27)
---  gfx.map(level, 0, 0)
---  gfx.text(level:properties().title, 8, 8, 0)
---end
---```
---@param layer? string
---@return table<string, any> properties
function map:properties(layer) end

---Returns a table of the custom properties that a tile has in its tileset, along with its `class`.
---`tile` is a number such as `map:get` returns. For tile 0 the table is empty.
---
---```lua
---local level = gfx.tilemap("level.tmx")
---
---function _draw()
---  gfx.clear(27)
---  gfx.map(level, 0, 0)
---  local column, row = level:cell_at(input.mouse())
---  local is_solid = level:tile_properties(level:get(column, row, "ground")).solid
---  gfx.text(is_solid and "The mouse is on ground" or "The mouse is in the air", 8, 8, 0)
---end
---```
---@param tile integer
---@return table<string, any> properties
function map:tile_properties(tile) end

---Returns a new list of the shapes that you drew for a tile in Tiled's collision editor. Each shape
---has the fields of an object, measured from the tile's top left.
---
---```lua
---local level = gfx.tilemap("level.tmx")
---
---function _draw()
---  gfx.clear(24)
---  gfx.tile(level, 1, 120, 104)
---  for _, shape in ipairs(level:tile_shapes(1)) do
---    gfx.rect(120 + shape.x, 104 + shape.y, shape.width, shape.height, 3)
---  end
---end
---```
---@param tile integer
---@return gfx.MapObject[] shapes
function map:tile_shapes(tile) end

---@class gfx.TextureOptions
---Repeats the texture in every direction. Otherwise it is transparent outside its edges.
---@field wrap? boolean
---Uses one layer or group of a map, in place of all the visible ones.
---@field layer? string

---Draws a line from (x0, y0) to (x1, y1) in the colours that the texture has from (u0, v0) to (u1,
---v1). Draw one line for each row of the screen to make a floor in perspective.
---
---```lua
---local floor = gfx.image("panel.png")
---
---function _draw()
---  gfx.clear(27)
---  for y = 100, 223 do
---    local far = 2000 / (y - 90) -- rows near the horizon show more of the floor
---    local v = far + sys.frame() / 4
---    gfx.textured_line(floor, 0, y, 255, y, -far, v, far, v, { wrap = true })
---  end
---end
---```
---@param texture gfx.Image|gfx.Map
---@param x0 number
---@param y0 number
---@param x1 number
---@param y1 number
---@param u0 number
---@param v0 number
---@param u1 number
---@param v1 number
---@param options? gfx.TextureOptions
function gfx.textured_line(texture, x0, y0, x1, y1, u0, v0, u1, v1, options) end

---Fills a triangle with part of a texture. Each corner takes four numbers: its (x, y), and then its
---(u, v). The texture is stretched evenly, with no perspective. The options are those of
---`gfx.textured_line`.
---
---```lua
---local hero = gfx.image("hero.aseprite")
---
---function _draw()
---  gfx.clear(24)
---  local lean = 40 * math.sin(sys.frame() / 30)
---  gfx.textured_triangle(hero, 78 + lean, 60, 0, 0, 178 + lean, 60, 15, 0, 78, 160, 0, 15)
---  gfx.textured_triangle(hero, 178 + lean, 60, 15, 0, 178, 160, 15, 15, 78, 160, 0, 15)
---end
---```
---@param texture gfx.Image|gfx.Map
---@param x0 number
---@param y0 number
---@param u0 number
---@param v0 number
---@param x1 number
---@param y1 number
---@param u1 number
---@param v1 number
---@param x2 number
---@param y2 number
---@param u2 number
---@param v2 number
---@param options? gfx.TextureOptions
function gfx.textured_triangle(texture, x0, y0, u0, v0, x1, y1, u1, v1, x2, y2, u2, v2, options) end

---@alias input.Button "up"|"down"|"left"|"right"|"a"|"b"|"x"|"y"|"l"|"r"|"mouse_left"|"mouse_right"

---@alias input.Side "left"|"right"

---Returns `true` in every frame in which a button is held. Use it for things that go on, such as
---walking.
---
---```lua
---local x = 128
---
---function _update()
---  if input.down("left") then x = x - 2 end
---  if input.down("right") then x = x + 2 end
---end
---
---function _draw()
---  gfx.clear(24)
---  gfx.text("Hold left or right", 8, 8, 3)
---  gfx.circle_fill(x, 112, 8, 14)
---end
---```
---@param button input.Button
---@param player? integer
---@return boolean down
function input.down(button, player) end

---Returns `true` only in the frame in which a button goes down. Use it for things that happen once
---for each press, such as a jump.
---
---```lua
---local presses = 0
---
---function _update()
---  if input.pressed("a") then presses = presses + 1 end
---end
---
---function _draw()
---  gfx.clear(24)
---  gfx.text("Press Z. Presses: " .. presses, 8, 8, 3)
---end
---```
---@param button input.Button
---@param player? integer
---@return boolean pressed
function input.pressed(button, player) end

---Returns `true` only in the frame in which a button comes up. Use it to fire a charged shot, or to
---cut a jump short.
---
---```lua
---local charge = 0
---
---function _update()
---  if input.down("a") then charge = charge + 1 end
---  if input.released("a") then charge = 0 end
---end
---
---function _draw()
---  gfx.clear(24)
---  gfx.text("Hold Z to charge, then let go", 8, 8, 3)
---  gfx.circle_fill(128, 112, 4 + charge, 10)
---end
---```
---@param button input.Button
---@param player? integer
---@return boolean released
function input.released(button, player) end

---Returns `true` when a button goes down, again 16 frames later, and then every 4 frames while it
---is held. Use it to step through a menu or across a grid.
---
---```lua
---local number = 0
---
---function _update()
---  if input.repeated("up") then number = number + 1 end
---end
---
---function _draw()
---  gfx.clear(24)
---  gfx.text("Tap or hold up: " .. number, 8, 8, 3)
---end
---```
---@param button input.Button
---@param player? integer
---@return boolean repeated
function input.repeated(button, player) end

---Returns how far a pad's stick leans. `x` goes from -1 (left) to 1 (right), and `y` from -1 (up)
---to 1 (down). Both are 0 near the centre. `side` is `"left"` or `"right"`, and is `"left"` if left
---out. The direction keys and the D-pad also work the left stick, and give -1, 0 or 1.
---
---```lua
---function _draw()
---  gfx.clear(24)
---  local x, y = input.stick()
---  gfx.text("Lean the stick, or press the arrows", 8, 8, 3)
---  gfx.circle(128, 112, 50, 26)
---  gfx.circle_fill(128 + 40 * x, 112 + 40 * y, 10, 14)
---end
---```
---@param player? integer
---@param side? input.Side
---@return number x
---@return number y
function input.stick(player, side) end

---Shakes a player's pad for a number of frames. `strength` goes from 0 to 1. The call replaces any
---shaking that is under way.
---
---```lua
---function _update()
---  if input.pressed("a") then input.rumble(0.8, 20) end
---end
---
---function _draw()
---  gfx.clear(24)
---  gfx.text("Press " .. input.label("a") .. " to shake the pad", 8, 8, 3)
---end
---```
---@param strength number
---@param frames number
---@param player? integer
function input.rumble(strength, frames, player) end

---Returns the name of the key or pad button that this player uses for a button. Show it in hints,
---so that they stay true when the player changes the controls.
---
---```lua
---function _draw()
---  gfx.clear(24)
---  gfx.text("Press " .. input.label("a") .. " to jump", 8, 8, 3)
---end
---```
---@param button input.Button
---@param player? integer
---@return string label
function input.label(button, player) end

---Returns the name of the key or pad button for one of the console's own actions, to show in a
---hint. `key` is `"confirm"`, `"pause"`, `"rewind"` or `"rules"`. It returns `nil` if the player
---has no key for that action.
---
---```lua
---function _draw()
---  gfx.clear(24)
---  local label = input.console_label("pause")
---  if label then gfx.text("Press " .. label .. " to pause", 8, 8, 3) end
---end
---```
---@param key string
---@return string? label
function input.console_label(key) end

---Lets the cart read Esc, which would otherwise open the pause menu. In the next frame only, Esc is
---the key `"escape"`. Call it in every frame of a page that Esc should close.
---
---```lua
---local is_open = true
---
---function _update()
---  if is_open then input.use_escape() end
---  if input.key_pressed("escape") then is_open = false end
---end
---
---function _draw()
---  gfx.clear(24)
---  gfx.text(is_open and "Esc closes this page" or "Esc now pauses", 8, 8, 3)
---end
---```
function input.use_escape() end

---Tells the console how many people play at once, from 1 to 4. With two or more, each pad is a
---player of its own, and players 1 and 2 each get half of the keyboard.
---
---```lua
---input.players(2)
---
---function _draw()
---  gfx.clear(24)
---  gfx.text("Player 1 has WASD, and player 2 the arrows", 8, 8, 3)
---  for player = 1, 2 do
---    local x, y = input.stick(player)
---    gfx.circle_fill(85 * player + 20 * x, 112 + 20 * y, 8, 14)
---  end
---end
---```
---@param count integer
function input.players(count) end

---Returns the position of the mouse in screen pixels, whatever the camera. `wheel` is how many
---notches the wheel turned in this frame, and is positive for upwards. The mouse's buttons are the
---buttons `"mouse_left"` and `"mouse_right"`, so `input.pressed("mouse_left")` detects a mouse
---click.
---
---```lua
---local radius = 20
---
---function _update()
---  local _, _, wheel = input.mouse()
---  radius = math.max(radius + wheel, 1)
---end
---
---function _draw()
---  gfx.clear(24)
---  local x, y = input.mouse()
---  gfx.circle_fill(x, y, radius, 6)
---  gfx.text("Move the mouse and turn its wheel", 8, 8, 3)
---end
---```
---@return integer x
---@return integer y
---@return integer wheel
function input.mouse() end

---Returns `true` in every frame in which a key is held. A key is named after its place on a US
---keyboard, such as `"n"`, `"1"`, `"space"` or `"left_shift"`.
---
---```lua
---function _draw()
---  gfx.clear(24)
---  gfx.text(input.key_down("left_shift") and "Running!" or "Hold the left Shift key", 8, 8, 3)
---end
---```
---@param key string
---@return boolean down
function input.key_down(key) end

---Returns `true` only in the frame in which a key goes down. Keys have the same names as in
---`input.key_down`.
---
---```lua
---local level = 1
---
---function _update()
---  if input.key_pressed("n") then level = level + 1 end
---end
---
---function _draw()
---  gfx.clear(24)
---  gfx.text("Level " .. level .. ". Press N for the next.", 8, 8, 3)
---end
---```
---@param key string
---@return boolean pressed
function input.key_pressed(key) end

---Returns the text that the player typed in this frame, or `""` if there is none. Turn on
---`input.text_mode` first, so that typing does not also press buttons.
---
---```lua
---local name = ""
---input.text_mode(true)
---
---function _update() name = name .. input.text() end
---
---function _draw()
---  gfx.clear(24)
---  gfx.text("Type your name: " .. name, 8, 8, 3)
---end
---```
---@return string text
function input.text() end

---Turns typing on or off. While it is on, every key but Esc only types, and presses no button.
---`input.key_pressed` still sees `"backspace"` and `"enter"`.
---
---```lua
---local name, is_typing = "", true
---
---function _update()
---  if input.key_pressed("enter") then is_typing = false end
---  input.text_mode(is_typing)
---  if is_typing then name = name .. input.text() end
---end
---
---function _draw()
---  gfx.clear(24)
---  gfx.text((is_typing and "Type, then press Enter: " or "Hello, ") .. name, 8, 8, 3)
---end
---```
---@param on boolean
function input.text_mode(on) end

---@class audio.PlayOptions
---Multiplies the pitch, from 1/16 to 16. The default is 1, and 2 is an octave higher.
---@field pitch? number
---Multiplies the volume, from 0 to 4. The default is 1.
---@field volume? number
---Places the sound, from -1 (left) to 1 (right). The default is 0.
---@field pan? number
---Repeats the effect until you call `audio.stop`.
---@field loop? boolean

---@class audio.MusicOptions
---How many frames the new tune takes to fade in, while the old one fades out. The default is 0.
---@field fade? number
---Multiplies the tune's volume, from 0 to 4.
---@field volume? number

---@class audio.ToneOptions
---The shape of the sound wave. The default is `"pulse"`.
---@field wave? "pulse"|"triangle"|"saw"|"noise"
---Multiplies the volume, from 0 to 4. The default is 1.
---@field volume? number

---Starts a sound effect. `name` is its name under `[effects]` in `sounds.toml`.
---
---```toml
---# sounds.toml
---[effects]
---coin = "t240 o5 l32 c e g"
---```
---
---```lua
----- main.lua
---function _update()
---  if input.pressed("a") then audio.play("coin") end
---  if input.pressed("b") then audio.play("coin", { pitch = 0.5, pan = -1 }) end
---end
---
---function _draw()
---  gfx.clear(24)
---  gfx.text("Z plays a coin. X plays it lower, on the left.", 8, 8, 3)
---end
---```
---@param name string
---@param options? audio.PlayOptions
function audio.play(name, options) end

---Plays one note, which needs no entry in `sounds.toml`. `hz` is its pitch, from 1 to 20,000.
---`frames` is its length, at 60 frames to the second.
---
---```lua
---function _update()
---  if input.pressed("a") then audio.tone(440, 30, { wave = "triangle" }) end
---end
---
---function _draw()
---  gfx.clear(24)
---  gfx.text("Press Z for half a second of the note A", 8, 8, 3)
---end
---```
---@param hz number
---@param frames number
---@param options? audio.ToneOptions
function audio.tone(hz, frames, options) end

---Stops the effect that you name. With no name, it stops every effect and tone. The music goes on.
---
---```lua
---function _update()
---  if input.pressed("a") then audio.play("hit", { loop = true }) end
---  if input.released("a") then audio.stop("hit") end
---end
---
---function _draw()
---  gfx.clear(24)
---  gfx.text("Hold Z to keep the sound going", 8, 8, 3)
---end
---```
---@param name? string
function audio.stop(name) end

---Starts a tune from `sounds.toml`, in place of the current one. With no name, or `nil`, it stops
---the music. Naming the current tune does not start it again, but does change its volume if you
---give one.
---
---```lua
---function _update()
---  if input.pressed("a") then audio.music("theme") end
---  if input.pressed("b") then audio.music(nil, { fade = 60 }) end
---end
---
---function _draw()
---  gfx.clear(24)
---  gfx.text("Z starts the music. X fades it out.", 8, 8, 3)
---end
---```
---@param name? string
---@param options? audio.MusicOptions
function audio.music(name, options) end

---Changes the volume of one track of the current tune, so that an instrument can come and go with
---the action. `track` counts from 1. `volume` goes from 0 to 4, and every track starts at 1. The
---change takes `frames` frames. If you leave out `frames`, it happens at once.
---
---```lua
---audio.music("theme")
---
---function _update() audio.track_volume(1, input.down("a") and 1 or 0, 30) end
---
---function _draw()
---  gfx.clear(24)
---  gfx.text("Hold Z to bring in the melody", 8, 8, 3)
---end
---```
---@param track integer
---@param volume number
---@param frames? number
function audio.track_volume(track, volume, frames) end

---Plays all music faster or slower, until you change the tempo again. `ratio` goes from 0.25 to 4,
---where 1 is the written speed. Notes keep their pitch, but a recording does not. `ratio` is 1 if
---left out.
---
---```lua
---audio.music("theme")
---
---function _update() audio.tempo(input.down("a") and 1.5 or 1) end
---
---function _draw()
---  gfx.clear(24)
---  gfx.text("Hold Z to hurry", 8, 8, 3)
---end
---```
---@param ratio? number
function audio.tempo(ratio) end

---Returns how many quarter notes have passed since the tune began, so that the game can move in
---time with it. The fraction says how far the current beat has gone. With no tune, it returns 0.
---
---```lua
---audio.music("theme")
---
---function _draw()
---  gfx.clear(24)
---  gfx.circle_fill(128, 112, 40 - 20 * (audio.beat() % 1), 30)
---end
---```
---@return number beats
function audio.beat() end

---Holds the current value of each rule, by name. Read a rule where you use it, so that a change
---takes effect at once. You cannot assign to this table, but you can call `sys.set_rule`. A rule
---that is a list or a table comes as a copy.
---
---```toml
---# rules.toml
---radius = 30
---```
---
---```lua
----- main.lua
---function _draw()
---  gfx.clear(24)
---  gfx.text("Press Tab and change the radius", 8, 8, 3)
---  gfx.circle_fill(128, 112, rules.radius, 14)
---end
---```
---@type table<string, any>
rules = {}

---Tells the console that a game is starting. Call it each time that one does. It applies the
---changes to `restart` rules that were waiting, and begins a new run for the score tables.
---
---```toml
---# rules.toml
---lives = 3
---
---[limits]
---lives = { min = 1, max = 9, step = 1, restart = true }
---```
---
---```lua
----- main.lua
---local lives = rules.lives
---
---function _update()
---  if input.pressed("a") then
---    sys.new_game()
---    lives = rules.lives
---  end
---end
---
---function _draw()
---  gfx.clear(24)
---  gfx.text("Lives: " .. lives .. "\nChange them with Tab, then press Z", 8, 8, 3)
---end
---```
function sys.new_game() end

---Returns a list of the names of the presets. The first is always `"default"`.
---
---```lua
---function _draw()
---  gfx.clear(24)
---  gfx.text("Presets: " .. table.concat(sys.presets(), ", "), 8, 8, 3)
---end
---```
---@return string[] names
function sys.presets() end

---Returns the name of the current preset. If you give a name, it switches to that preset first.
---
---```lua
---function _update()
---  if input.pressed("a") then sys.preset("moon") end
---end
---
---function _draw()
---  gfx.clear(24)
---  gfx.text("Preset: " .. sys.preset() .. ". Gravity: " .. rules.gravity, 8, 8, 3)
---  gfx.text("Press Z to go to the moon", 8, 20, 3)
---end
---```
---@param name? string
---@return string name
function sys.preset(name) end

---Changes a rule, as the player can in the rules panel. Use it for an options screen. `name` is a
---rule's name, or the path of a field such as `"hero.speed"`. The value must be within the rule's
---limits.
---
---```lua
---function _update()
---  if input.pressed("a") then sys.set_rule("speed", 4) end
---end
---
---function _draw()
---  gfx.clear(24)
---  gfx.text("Speed: " .. rules.speed .. ". Press Z to make it 4.", 8, 8, 3)
---end
---```
---@param name string
---@param value any
function sys.set_rule(name, value) end

---@class save.RecordOptions
---Makes the lowest number the best, as for a lap time.
---@field lowest? boolean

---@class scores.SubmitOptions
---The name of the table, in a game with several modes.
---@field mode? string
---Makes the lowest value the best.
---@field lowest? boolean
---Says that the value is in seconds, so that the console shows it as a time.
---@field time? boolean

---@class scores.TopOptions
---The name of the table, as you gave it to `scores.submit`.
---@field mode? string
---Reads this preset's table. The default is the current preset.
---@field preset? string

---@class scores.Score
---The name of the player who made it.
---@field name string
---The score.
---@field value number
---Whether its run was marked.
---@field marked boolean

---Stores a copy of a value under a key, in place of what was there. The value `nil` removes the
---key.
---
---```lua
---function _update()
---  if input.pressed("a") then save.write("coins", (save.read("coins") or 0) + 1) end
---end
---
---function _draw()
---  gfx.clear(24)
---  gfx.text("Press Z. Coins saved: " .. (save.read("coins") or 0), 8, 8, 3)
---end
---```
---@param key string
---@param value any
function save.write(key, value) end

---Returns a copy of the value that is stored under a key, or `nil` if there is none. Changing the
---copy saves nothing until you give it to `save.write`.
---
---```lua
---local visits = (save.read("visits") or 0) + 1
---save.write("visits", visits)
---
---function _draw()
---  gfx.clear(24)
---  gfx.text("This is visit number " .. visits, 8, 8, 3)
---end
---```
---@param key string
---@return any value
function save.read(key) end

---Keeps a best score. It stores `value` only if that beats every number stored under the key
---before, and returns the best. Neither a rewind nor a second running console can undo a record. To
---reset one, use `save.write`.
---
---```lua
---local score = 0
---
---function _update()
---  if input.pressed("a") then
---    score = score + 1
---    save.record("best", score)
---  end
---end
---
---function _draw()
---  gfx.clear(24)
---  gfx.text("Press Z. Score: " .. score .. ". Best: " .. (save.read("best") or 0), 8, 8, 3)
---end
---```
---@param key string
---@param value number
---@param options? save.RecordOptions
---@return number best
function save.record(key, value, options) end

---Enters a score in the console's table of the best five. Each mode and each preset has a table of
---its own. If the score earns a place, the console asks for the player's name, and the call returns
---that place, from 1 to 5. Otherwise it returns `nil`.
---
---```lua
---local rank
---
---function _update()
---  if input.pressed("a") then rank = scores.submit(math.random(100)) end
---end
---
---function _draw()
---  gfx.clear(24)
---  gfx.text("Press Z to submit a score. Rank: " .. (rank or "none"), 8, 8, 3)
---end
---```
---@param value number
---@param options? scores.SubmitOptions
---@return integer? rank
function scores.submit(value, options) end

---Returns a list of up to five scores, best first, so that you can draw the table yourself.
---`ui.scores` can draw it for you.
---
---```lua
---function _update()
---  if input.pressed("a") then scores.submit(math.random(100)) end
---end
---
---function _draw()
---  gfx.clear(24)
---  gfx.text("Press Z to add a score", 8, 8, 3)
---  for rank, row in ipairs(scores.top()) do
---    gfx.text(rank .. ". " .. row.name .. " " .. row.value, 8, 16 + rank * 12, 14)
---  end
---end
---```
---@param options? scores.TopOptions
---@return scores.Score[] rows
function scores.top(options) end

---Returns whether this run is marked, as it is after a rewind or a change of rules. A marked score
---never displaces a clean one. Store the answer with a saved game.
---
---```lua
---function _draw()
---  gfx.clear(24)
---  gfx.text(scores.marked() and "This run is marked" or "Hold Backspace to rewind", 8, 8, 3)
---end
---```
---@return boolean marked
function scores.marked() end

---Marks this run. Call it when the player continues a saved game that was marked, or uses a cheat
---of your own.
---
---```lua
---function _update()
---  if input.pressed("a") then scores.mark() end
---end
---
---function _draw()
---  gfx.clear(24)
---  gfx.text("Press Z to cheat. Marked: " .. tostring(scores.marked()), 8, 8, 3)
---end
---```
function scores.mark() end

---Opens the console's score tables after this frame. The player can watch each score's replay
---there. In a game with several modes, `mode` says which table to show first.
---
---```lua
---function _update()
---  if input.pressed("a") then scores.submit(math.random(100)) end
---  if input.pressed("b") then scores.show() end
---end
---
---function _draw()
---  gfx.clear(24)
---  gfx.text("Z adds a score. X shows the table.", 8, 8, 3)
---end
---```
---@param mode? string
function scores.show(mode) end

---Gives the player a medal. `id` is its key under `[medals]` in `cart.toml`. The first time, the
---console announces the medal and the call returns `true`. A marked run earns no medals, and
---editing the code marks it. Press F5 before you try out a medal.
---
---```toml
---# cart.toml
---[medals]
---first_step = { title = "First step", description = "Press a button." }
---```
---
---```lua
----- main.lua
---function _update()
---  if input.pressed("a") then scores.award_medal("first_step") end
---end
---
---function _draw()
---  gfx.clear(24)
---  gfx.text("Press Z to earn a medal", 8, 8, 3)
---end
---```
---@param id string
---@return boolean is_new
function scores.award_medal(id) end

---Returns whether the player has earned a medal, in this session or an earlier one. `id` is its key
---under `[medals]` in `cart.toml`.
---
---```toml
---# cart.toml
---[medals]
---first_step = { title = "First step", description = "Press a button." }
---```
---
---```lua
----- main.lua
---function _update()
---  if input.pressed("a") then scores.award_medal("first_step") end
---end
---
---function _draw()
---  gfx.clear(24)
---  gfx.text(scores.has_medal("first_step") and "Well done!" or "Press Z for a medal", 8, 8, 3)
---end
---```
---@param id string
---@return boolean is_earned
function scores.has_medal(id) end

---Opens the console's list of the cart's medals after this frame.
---
---```toml
---# cart.toml
---[medals]
---first_step = { title = "First step", description = "Press a button." }
---```
---
---```lua
----- main.lua
---function _update()
---  if input.pressed("a") then scores.show_medals() end
---end
---
---function _draw()
---  gfx.clear(24)
---  gfx.text("Press Z to see the medals", 8, 8, 3)
---end
---```
function scores.show_medals() end

---Returns how many frames the cart has completed, so it is 0 in the first frame. There are 60
---frames in a second. Use it for animation and blinking, since a cart has no other clock.
---
---```lua
---function _draw()
---  gfx.clear(24)
---  gfx.text("Frame " .. sys.frame(), 8, 8, 3)
---  if sys.frame() % 60 < 50 then gfx.text("Insert coin", 100, 106, 14) end
---end
---```
---@return integer frames
function sys.frame() end

---Adds your own items to the pause menu, in place of any that you added before. `labels` is a list
---of up to 8 strings, each of up to 64 characters. With no list, it removes your items.
---`sys.menu_choice` tells you which item was picked.
---
---```lua
---local color = 24
---sys.menu({ "Paint it red" })
---
---function _update()
---  if sys.menu_choice() == 1 then color = 5 end
---end
---
---function _draw()
---  gfx.clear(color)
---  gfx.text("Press Esc to see the menu", 8, 8, 3)
---end
---```
---@param labels? string[]
function sys.menu(labels) end

---Opens the pause menu after this frame, as Esc does. Use it for a pause button that the mouse can
---click.
---
---```lua
---function _update()
---  if input.pressed("mouse_left") then sys.pause() end
---end
---
---function _draw()
---  gfx.clear(24)
---  gfx.text("Click to pause", 8, 8, 3)
---end
---```
function sys.pause() end

---Returns which of your `sys.menu` items the player picked, counted from 1. It does so only in the
---frame after the pause menu closes, and returns `nil` in every other frame.
---
---```lua
---local meals = { "Soup", "Cake" }
---local meal = "nothing"
---sys.menu(meals)
---
---function _update() meal = meals[sys.menu_choice()] or meal end
---
---function _draw()
---  gfx.clear(24)
---  gfx.text("Press Esc to order. You have: " .. meal, 8, 8, 3)
---end
---```
---@return integer? index
function sys.menu_choice() end

---Returns a number for today if the player chose the daily game. Everybody gets the same number on
---the same day, so it can pick the day's puzzle. In an ordinary game it returns `nil`.
---
---```toml
---# cart.toml
---daily = true
---```
---
---```lua
----- main.lua
---function _draw()
---  gfx.clear(24)
---  local day = sys.daily()
---  gfx.text(day and "Puzzle " .. day % 10 + 1 or "Choose the daily game in the pause menu", 8, 8, 3)
---end
---```
---@return integer? day
function sys.daily() end

---Starts the cart again after this frame: in the daily game for `true`, or in an ordinary game for
---`false`. Use it for a row of your title screen. The cart needs `daily = true` in its `cart.toml`.
---
---```toml
---# cart.toml
---daily = true
---```
---
---```lua
----- main.lua
---function _update()
---  if input.pressed("a") then sys.choose_daily(not sys.daily()) end
---end
---
---function _draw()
---  gfx.clear(24)
---  gfx.text((sys.daily() and "Daily" or "Ordinary") .. " game. Press Z to switch.", 8, 8, 3)
---end
---```
---@param is_chosen boolean
function sys.choose_daily(is_chosen) end

---Returns the language that the player chose in the settings: `"en"` for English or `"zh"` for
---Simplified Chinese.
---
---```lua
---function _draw()
---  gfx.clear(24)
---  gfx.text(sys.language() == "zh" and "你好" or "Hello", 8, 8, 14)
---  gfx.text("Change the language in the settings", 8, 20, 3)
---end
---```
---@return string code
function sys.language() end

---Returns text in the player's language. It looks the text up in the cart's file for that language,
---such as `lang/zh.toml`. Text with no translation comes back unchanged. `cartwheel.translate` can
---also put values into the text.
---
---```toml
---# lang/zh.toml
---"Play again" = "再玩一次"
---```
---
---```lua
----- main.lua
---function _draw()
---  gfx.clear(24)
---  gfx.text(sys.translate("Play again"), 8, 8, 14)
---  gfx.text("Change the language in the settings", 8, 20, 3)
---end
---```
---@param text string
---@return string text
function sys.translate(text) end

---Returns whether the player asked for less flashing and shaking in the settings. If so, leave out
---your flashes or soften them.
---
---```lua
---function _draw()
---  local is_flash = input.pressed("a") and not sys.reduced_flashing()
---  gfx.clear(is_flash and 27 or 24)
---  gfx.text("Press Z for lightning", 8, 8, 3)
---end
---```
---@return boolean on
function sys.reduced_flashing() end

---Returns a list of the names of the player's own pictures, which `gfx.picture` can load.
---
---```lua
---function _draw()
---  gfx.clear(24)
---  local names = sys.pictures()
---  gfx.text("You have " .. #names .. " pictures\n" .. table.concat(names, "\n"), 8, 8, 3)
---end
---```
---@return string[] names
function sys.pictures() end

---Returns the name of the picture that the player dropped on the window in this frame, or `nil` if
---there is none. Give the name to `gfx.picture` to load it.
---
---```lua
---local name
---
---function _update() name = sys.dropped_picture() or name end
---
---function _draw()
---  gfx.clear(24)
---  gfx.text(name and "You dropped " .. name or "Drop a picture on the window", 8, 8, 3)
---end
---```
---@return string? name
function sys.dropped_picture() end
