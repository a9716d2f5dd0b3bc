---@meta
-- Made from Cartwheel's sdk/api. Do not edit.

---@class audio
audio = {}

---@class gfx
---The screen's width: 256.
---@field WIDTH integer
---The screen's height: 224.
---@field HEIGHT integer
---A colour that erases, when drawing into an image. On the screen it draws nothing.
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
---The height of its rows.
---@field height integer
local font = {}

---@class gfx.Image
---Its width in pixels; of one frame, for an Aseprite or GIF file.
---@field width integer
---Its height in pixels.
---@field height integer
---How many cells or frames it has.
---@field cells integer
---The width of a cell.
---@field cell_width integer
---The height of a cell.
---@field cell_height integer
local image = {}

---@class gfx.Map
---Its width in cells.
---@field width integer
---Its height in cells.
---@field height integer
---The width of a cell in pixels.
---@field cell_width integer
---The height of a cell in pixels.
---@field cell_height integer
---Its first column: 0, unless the map is infinite.
---@field left integer
---Its first row: 0, unless the map is infinite.
---@field top integer
local map = {}

---Runs once, after the top level of `main.lua`.
---@type fun()
_init = nil

---Moves the game on by one frame.
---@type fun()
_update = nil

---Draws the frame. The screen keeps its pixels until they are drawn over.
---@type fun()
_draw = nil

---Runs once on the game in progress after each edit of the code, but not of comments or spacing
---alone.
---@type fun()
_reload = nil

---Gives tests plain data about the game, through `console.inspect`.
---@type fun(): any
_inspect = nil

---Loads `enemies/bat.lua` for `"enemies.bat"`, once, or an SDK module such as `"cartwheel.menu"`.
---@param name string
---@return unknown module
function require(name) end

---Has `loaded`, `preload` and `path`, which steer `require` as in standard Lua.
---@type table
package = {}

---Has only `clock` and `time`, which count frames.
---@type table
os = {}

---The frames completed, in seconds.
---@return number seconds
function os.clock() end

---The same in whole seconds, counted from a number that depends on the seed. It is no date.
---@return integer seconds
function os.time() end

---`table.unpack`, under its name in Lua 5.1.
---@type function
unpack = {}

---`load`, under its name in Lua 5.1.
---@type function
loadstring = {}

---@class gfx.LineOptions
---In pixels. A wide line has square ends.
---@field width? number

---Fills everything, whatever the clip. With no colour, the screen becomes 0 and an image
---transparent.
---@param color? number
function gfx.clear(color) end

---Draws one pixel.
---@param x number
---@param y number
---@param color number
function gfx.pixel(x, y, color) end

---The colour where `gfx.pixel` would draw; `nil` if it is transparent or outside.
---@param x number
---@param y number
---@return integer? color
function gfx.get(x, y) end

---Draws a line, both ends included.
---@param x0 number
---@param y0 number
---@param x1 number
---@param y1 number
---@param color number
---@param options? gfx.LineOptions
function gfx.line(x0, y0, x1, y1, color, options) end

---Draws a rectangle's border, inside its width and height.
---@param x number
---@param y number
---@param width number
---@param height number
---@param color number
function gfx.rect(x, y, width, height, color) end

---Fills a rectangle.
---@param x number
---@param y number
---@param width number
---@param height number
---@param color number
function gfx.rect_fill(x, y, width, height, color) end

---Draws a circle about (x, y), `2 * radius + 1` pixels across.
---@param x number
---@param y number
---@param radius number
---@param color number
function gfx.circle(x, y, radius, color) end

---Fills a circle.
---@param x number
---@param y number
---@param radius number
---@param color number
function gfx.circle_fill(x, y, radius, color) end

---Draws the ellipse that fits a rectangle.
---@param x number
---@param y number
---@param width number
---@param height number
---@param color number
function gfx.ellipse(x, y, width, height, color) end

---Fills the ellipse that fits a rectangle.
---@param x number
---@param y number
---@param width number
---@param height number
---@param color number
function gfx.ellipse_fill(x, y, width, height, color) end

---Draws the lines between three corners.
---@param x0 number
---@param y0 number
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param color number
function gfx.triangle(x0, y0, x1, y1, x2, y2, color) end

---Fills a triangle.
---@param x0 number
---@param y0 number
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param color number
function gfx.triangle_fill(x0, y0, x1, y1, x2, y2, color) end

---Draws the lines between up to 4,096 corners, `{x1, y1, x2, y2, ...}`, and back to the first.
---@param points number[]
---@param color number
function gfx.polygon(points, color) end

---Fills a polygon, which may be concave. Where it crosses over itself, it has a hole.
---@param points number[]
---@param color number
function gfx.polygon_fill(points, color) end

---Fills the area of one colour that holds (x, y), up to the clip.
---@param x number
---@param y number
---@param color number
function gfx.flood(x, y, color) end

---Moves each row of the target right by its offset, from row `top` down, for water or heat haze.
---What leaves the clip on one side comes back on the other.
---@param offsets number[]
---@param top? number
function gfx.shift_rows(offsets, top) end

---@alias gfx.BlendMode "mix"|"add"|"subtract"|"multiply"

---Puts the point (x, y) at the top left.
---@param x? number
---@param y? number
function gfx.camera(x, y) end

---Confines drawing to a rectangle of the screen, whatever the camera.
---@param x? number
---@param y? number
---@param width? number
---@param height? number
function gfx.clip(x, y, width, height) end

---Draws colour `to` wherever `from` is asked for, in images too.
---@param from? number
---@param to? number
function gfx.swap(from, to) end

---Draws only this share of the pixels, from 0 to 1 (all).
---@param share? number
function gfx.dither(share) end

---Draws only where a 4×4 pattern has a 1. `0x8000` is its top left, and `0xFFFF` is all of it.
---@param bits? integer
function gfx.pattern(bits) end

---Makes all drawing but `gfx.clear` blend with what is under it. `amount` is from 0 to 1, and 0.5
---if left out.
---@param mode? gfx.BlendMode
---@param amount? number
function gfx.blend(mode, amount) end

---Darkens the whole screen as it shows, from 0 to 1 (black).
---@param amount? number
function gfx.fade(amount) end

---A palette entry as `0xRRGGBB`, after changing it if `rgb` is given.
---@param index number
---@param rgb? integer
---@return integer rgb
function gfx.palette(index, rgb) end

---The entry that holds `0xRRGGBB`: an existing one, else a new one from 255 down, else the nearest.
---@param rgb integer
---@return integer color
function gfx.color(rgb) end

---@class gfx.TextOptions
---The font.
---@field font? "normal"|"small"|gfx.Font
---Where each row stands about `x`.
---@field align? "left"|"center"|"right"
---A multiple of the font's size.
---@field scale? number
---The width in pixels at which rows break.
---@field wrap? number
---The colour of a border around the letters.
---@field outline? number
---The colour of a copy below and to the right.
---@field shadow? number

---@class gfx.FontOptions
---The size of a letter in the sheet: one number or `{width, height}`. 8 if left out.
---@field cell? integer|integer[]
---The letters in reading order. ASCII from the space on, if left out.
---@field chars? string
---Trims each letter to its ink.
---@field proportional? boolean
---For TTF and OTF, the pixels in an em. If left out, the size that a pixel font was drawn for, or
---else 16.
---@field size? integer

---Draws text, with the top of its first row at `y`. `\n` starts a row.
---@param text string|number
---@param x number
---@param y number
---@param color number
---@param options? gfx.TextOptions
function gfx.text(text, x, y, color, options) end

---Measures text, without its outline and shadow.
---@param text string|number
---@param options? gfx.TextOptions
---@return integer width
---@return integer height
function gfx.text_size(text, options) end

---Loads a TTF, OTF or BDF font, or a sheet of letters.
---@param path string
---@param options? gfx.FontOptions
---@return gfx.Font font
function gfx.font(path, options) end

---@class gfx.Slice
---Its left, in the frame's pixels.
---@field x integer
---Its top.
---@field y integer
---In pixels.
---@field width integer
---In pixels.
---@field height integer
---The middle of a nine-slice panel, from the slice's top left.
---@field center? {x: integer, y: integer, width: integer, height: integer}
---Its pivot, from the slice's left.
---@field pivot_x? integer
---Its pivot, from the slice's top.
---@field pivot_y? integer

---@class gfx.ImageOptions
---Cuts it into cells: one number or `{width, height}`.
---@field cell? integer|integer[]
---One Aseprite layer or group, instead of all that are visible.
---@field layer? string
---Keeps an indexed file's own palette indexes, instead of finding an entry for each colour.
---@field indexed? boolean

---@class gfx.SheetOptions
---Cuts it into cells.
---@field cell? integer|integer[]

---@class gfx.BlitOptions
---Mirrors left and right.
---@field flip_x? boolean
---Mirrors top and bottom.
---@field flip_y? boolean
---A multiple of its size, from its top left.
---@field scale? number
---A multiple of its width, times `scale`.
---@field scale_x? number
---A multiple of its height, times `scale`.
---@field scale_y? number
---Radians clockwise about its centre.
---@field angle? number
---Draws only the part `{x, y, width, height}` of the image, or of the cell.
---@field source? number[]
---The point `{x, y}` of that part which lands on the call's (x, y). Flipping, scaling and turning
---are then about it.
---@field origin? number[]
---Paints every opaque pixel this colour, which may be `gfx.TRANSPARENT`.
---@field tint? number

---Loads a PNG, Aseprite, GIF, JPEG or BMP file.
---@param path string
---@param options? gfx.ImageOptions
---@return gfx.Image image
function gfx.image(path, options) end

---Makes an image from rows of characters: `gfx.image_from(".#.\n###", { ["#"] = 6 })`. `.` and the
---space are transparent.
---@param text string
---@param colors table<string|integer, number>
---@param options? gfx.SheetOptions
---@return gfx.Image image
function gfx.image_from(text, colors, options) end

---Makes a transparent image.
---@param width number
---@param height number
---@param options? gfx.SheetOptions
---@return gfx.Image image
function gfx.new_image(width, height, options) end

---Loads one of the player's `sys.pictures()`, or gives `nil` and the reason.
---@param name string
---@return gfx.Image? image
---@return string? problem
function gfx.picture(name) end

---Draws a whole image, with its top left at (x, y).
---@param image gfx.Image
---@param x number
---@param y number
---@param options? gfx.BlitOptions
function gfx.blit(image, x, y, options) end

---Draws one cell of a sheet, counted along its rows, or one frame of an Aseprite or GIF file.
---@param image gfx.Image
---@param index number
---@param x number
---@param y number
---@param options? gfx.BlitOptions
function gfx.sprite(image, index, x, y, options) end

---Draws an image as a panel of any size. Its corners, `border` pixels square, stay as they are, and
---the rest is stretched. Of a sheet, it draws the first cell.
---@param image gfx.Image
---@param x number
---@param y number
---@param width number
---@param height number
---@param border number
function gfx.nine_slice(image, x, y, width, height, border) end

---Copies the screen, as it is now, to the top left of an image.
---@param image gfx.Image
function gfx.copy_screen(image) end

---Sends drawing to an image, which starts with no camera or clip, or back to the screen. Each frame
---starts on the screen.
---@param image? gfx.Image
function gfx.target(image) end

---The frame that shows `time` console frames after a tag began: `hero:frame("run", sys.frame())`. A
---`nil` tag is the whole file.
---@param tag string?
---@param time number
---@return integer index
function image:frame(tag, time) end

---How long a frame of an Aseprite or GIF file lasts.
---@param index integer
---@return integer milliseconds
function image:duration(index) end

---The frames of an Aseprite tag.
---@param name string
---@return integer first
---@return integer last
function image:tag(name) end

---The names of its tags.
---@return string[] names
function image:tags() end

---An Aseprite slice as it is in a frame, or `nil` if that frame does not have it.
---@param name string
---@param index? number
---@return gfx.Slice? slice
function image:slice(name, index) end

---The names of its slices.
---@return string[] names
function image:slices() end

---@class gfx.MapOptions
---One layer or group, even a hidden one.
---@field layer? string

---@class gfx.CellOptions
---Mirrors left and right.
---@field flip_x? boolean
---Mirrors top and bottom.
---@field flip_y? boolean
---Swaps x and y, before the other two.
---@field flip_diagonal? boolean

---@class gfx.MapObject
---Tiled's number for it.
---@field id integer
---Its name, or `""`.
---@field name string
---Its class, else its tile's, or `""`.
---@field class string
---The name of its layer.
---@field layer string
---Its kind.
---@field shape "rect"|"ellipse"|"capsule"|"point"|"polyline"|"polygon"|"text"|"tile"
---Its left, in the map's pixels.
---@field x number
---Its top, for tile objects too.
---@field y number
---In pixels.
---@field width number
---In pixels.
---@field height number
---Radians clockwise.
---@field angle number
---Whether Tiled shows it.
---@field visible boolean
---Its custom properties, over its tile's.
---@field properties table<string, any>
---A polyline's or polygon's corners, from `x` and `y`.
---@field points? {x: number, y: number}[]
---A text object's words.
---@field text? string
---A tile object's tile.
---@field tile? integer
---Whether that tile is mirrored left and right.
---@field flip_x? boolean
---Whether it is mirrored top and bottom.
---@field flip_y? boolean

---Loads a map, with its tilesets.
---@param path string
---@return gfx.Map map
function gfx.tilemap(path) end

---Draws its visible layers, with its top left at (x, y).
---@param map gfx.Map
---@param x number
---@param y number
---@param options? gfx.MapOptions
function gfx.map(map, x, y, options) end

---Draws one of its tiles.
---@param map gfx.Map
---@param tile integer
---@param x number
---@param y number
---@param options? gfx.BlitOptions
function gfx.tile(map, tile, x, y, options) end

---The tile in a cell; 0 outside the map.
---@param x number
---@param y number
---@param layer? string
---@return integer tile
function map:get(x, y, layer) end

---How the tile in a cell is flipped.
---@param x number
---@param y number
---@param layer? string
---@return boolean flip_x
---@return boolean flip_y
---@return boolean flip_diagonal
function map:flips(x, y, layer) end

---Changes a cell. Outside the map it does nothing.
---@param x number
---@param y number
---@param tile integer
---@param layer? string
---@param options? gfx.CellOptions
function map:set(x, y, tile, layer, options) end

---The cell that holds one of the map's pixels, whatever the shape of the cells. It may be outside
---the map.
---@param x number
---@param y number
---@return integer column
---@return integer row
function map:cell_at(x, y) end

---The top left of the box around a cell, in the map's pixels.
---@param column number
---@param row number
---@return integer x
---@return integer y
function map:position(column, row) end

---Puts every cell back as the file has it.
function map:reset() end

---Its layers and groups, bottom first.
---@return string[] names
function map:layers() end

---A new list of the objects of one layer or group, or of the whole map. Other kinds of layer have
---none.
---@param layer? string
---@return gfx.MapObject[] objects
function map:objects(layer) end

---The custom properties of a layer, or of the map.
---@param layer? string
---@return table<string, any> properties
function map:properties(layer) end

---A tile's custom properties and its `class`. Tile 0 has none.
---@param tile integer
---@return table<string, any> properties
function map:tile_properties(tile) end

---A new list of a tile's collision shapes, placed from its top left.
---@param tile integer
---@return gfx.MapObject[] shapes
function map:tile_shapes(tile) end

---@class gfx.TextureOptions
---Repeats the texture for ever. Otherwise it is transparent outside its edges.
---@field wrap? boolean
---One layer or group of a map, instead of all that are visible.
---@field layer? string

---Draws a line in a texture's colours. One for each row of the screen makes a floor in perspective.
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

---Fills a triangle with a texture.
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

---Whether the button is held.
---@param button input.Button
---@param player? integer
---@return boolean down
function input.down(button, player) end

---Whether the button went down in this frame.
---@param button input.Button
---@param player? integer
---@return boolean pressed
function input.pressed(button, player) end

---Whether the button came up in this frame.
---@param button input.Button
---@param player? integer
---@return boolean released
function input.released(button, player) end

---True on the press, 16 frames later, and then every 4 frames.
---@param button input.Button
---@param player? integer
---@return boolean repeated
function input.repeated(button, player) end

---How far a stick leans right and down, each from -1 to 1, and 0 near its centre. For the left one,
---keys and the D-pad give -1, 0 or 1.
---@param player? integer
---@param side? input.Side
---@return number x
---@return number y
function input.stick(player, side) end

---Shakes the player's pad, with a strength from 0 to 1, in place of any shaking before.
---@param strength number
---@param frames number
---@param player? integer
function input.rumble(strength, frames, player) end

---The key or pad button that the player has for a button, to show in a hint.
---@param button input.Button
---@param player? integer
---@return string label
function input.label(button, player) end

---The same for one of the console's own keys: `"confirm"`, `"pause"`, `"rewind"` or `"rules"`. It
---is `nil` if the player has no such key.
---@param key string
---@return string? label
function input.console_label(key) end

---In the next frame Esc does not pause, but is the key `"escape"`. Call it in every frame of a page
---that Esc should leave.
function input.use_escape() end

---Says how many play at once. From 2, players 1 and 2 each get half of the keyboard.
---@param count integer
function input.players(count) end

---The pointer in screen pixels, and the notches that the wheel turned, upwards positive.
---@return integer x
---@return integer y
---@return integer wheel
function input.mouse() end

---Whether a key is held. Keys are named after their place on a US keyboard: `"n"`, `"1"`,
---`"space"`, `"left_shift"`.
---@param key string
---@return boolean down
function input.key_down(key) end

---Whether a key went down in this frame.
---@param key string
---@return boolean pressed
function input.key_pressed(key) end

---The text typed in this frame.
---@return string text
function input.text() end

---While on, every key but Esc only types. `input.key_pressed` still sees `"backspace"` and
---`"enter"`.
---@param on boolean
function input.text_mode(on) end

---@class audio.PlayOptions
---A ratio, from 1/16 to 16: 2 is an octave up.
---@field pitch? number
---A ratio, from 0 to 4.
---@field volume? number
---From -1 (left) to 1 (right).
---@field pan? number
---Repeats it until `audio.stop`.
---@field loop? boolean

---@class audio.MusicOptions
---Frames over which it fades in, while the tune before fades out.
---@field fade? number
---A ratio, from 0 to 4.
---@field volume? number

---@class audio.ToneOptions
---The instrument.
---@field wave? "pulse"|"triangle"|"saw"|"noise"
---A ratio, from 0 to 4.
---@field volume? number

---Starts an effect.
---@param name string
---@param options? audio.PlayOptions
function audio.play(name, options) end

---Plays one note, of 1 to 20,000 Hz.
---@param hz number
---@param frames number
---@param options? audio.ToneOptions
function audio.tone(hz, frames, options) end

---Stops one effect, or all effects and tones. The music goes on.
---@param name? string
function audio.stop(name) end

---Starts a tune; `nil` stops it. Naming the current tune changes only its volume, if one is given.
---@param name? string
---@param options? audio.MusicOptions
function audio.music(name, options) end

---Moves one of the current tune's tracks, counted from 1, to a volume from 0 to 4, over some
---frames. Use it to bring a layer in or out.
---@param track integer
---@param volume number
---@param frames? number
function audio.track_volume(track, volume, frames) end

---Plays all music faster or slower, from 1/4 to 4 times. Notes keep their pitch, but a recording
---does not.
---@param ratio? number
function audio.tempo(ratio) end

---Quarter notes since the tune began, with a fraction: `audio.beat() % 1` starts again on each
---beat. With no tune it is 0.
---@return number beats
function audio.beat() end

---The rules in force, read-only: `rules.speed`. A list or table comes as a copy.
---@type table<string, any>
rules = {}

---Applies waiting `restart` rules and begins a scored run. Call it as each game starts.
function sys.new_game() end

---The names of the presets, `"default"` first.
---@return string[] names
function sys.presets() end

---The current preset, after choosing one if a name is given.
---@param name? string
---@return string name
function sys.preset(name) end

---Overrides a rule, or a field such as `"hero.speed"`, as the rules panel does.
---@param name string
---@param value any
function sys.set_rule(name, value) end

---@class save.RecordOptions
---The lowest number is the best, as for a time.
---@field lowest? boolean

---@class scores.SubmitOptions
---Which table, in a game with several modes.
---@field mode? string
---The lowest value is the best.
---@field lowest? boolean
---The value is seconds, to be shown as a time.
---@field time? boolean

---@class scores.TopOptions
---Which table.
---@field mode? string
---Another preset than the current one.
---@field preset? string

---@class scores.Score
---Who made it.
---@field name string
---The score.
---@field value number
---Whether the run was marked.
---@field marked boolean

---Stores a copy of the value; `nil` removes the key.
---@param key string
---@param value any
function save.write(key, value) end

---A copy of what is stored, or `nil`.
---@param key string
---@return any value
function save.read(key) end

---Stores a number only if it beats every one stored under the key before, and returns the best:
---`save.record("best", score)`. Neither a rewind nor a second console can undo a record;
---`save.write` can.
---@param key string
---@param value number
---@param options? save.RecordOptions
---@return number best
function save.record(key, value, options) end

---Enters a score in the top five of its mode and the current preset. If it ranks, the console asks
---for a name.
---@param value number
---@param options? scores.SubmitOptions
---@return integer? rank
function scores.submit(value, options) end

---Up to five scores, best first.
---@param options? scores.TopOptions
---@return scores.Score[] rows
function scores.top(options) end

---Whether this run is marked. Store it with a saved game.
---@return boolean marked
function scores.marked() end

---Marks this run. Call it when a saved game that was marked is continued.
function scores.mark() end

---Opens the console's score tables after this frame, at a mode's. Each score's replay can be
---watched there.
---@param mode? string
function scores.show(mode) end

---Gives the player one of the medals in `cart.toml`, unless the run is marked. The console
---announces a new one.
---@param id string
---@return boolean is_new
function scores.award_medal(id) end

---Whether the player has earned a medal.
---@param id string
---@return boolean is_earned
function scores.has_medal(id) end

---Opens the console's list of medals after this frame.
function scores.show_medals() end

---Frames completed. There is no other source of time.
---@return integer frames
function sys.frame() end

---Sets the cart's own items in the pause menu: up to 8, of up to 64 characters.
---@param labels? string[]
function sys.menu(labels) end

---Opens the pause menu after this frame, as for a button that the mouse can click.
function sys.pause() end

---Which of the cart's pause-menu items was picked, in the frame after the menu closes.
---@return integer? index
function sys.menu_choice() end

---A number for today if the player chose the daily game, or else `nil`.
---@return integer? day
function sys.daily() end

---Starts the cart again after this frame, in the daily game or out of it. It is for a row of the
---title screen.
---@param is_chosen boolean
function sys.choose_daily(is_chosen) end

---The player's language: `"en"` or `"zh"`.
---@return string code
function sys.language() end

---The text as the cart's `lang/CODE.toml` translates it, or else unchanged.
---@param text string
---@return string text
function sys.translate(text) end

---Whether the player asked for less flashing and shaking.
---@return boolean on
function sys.reduced_flashing() end

---The player's own pictures, for `gfx.picture`.
---@return string[] names
function sys.pictures() end

---The picture that was dropped on the window in this frame.
---@return string? name
function sys.dropped_picture() end
