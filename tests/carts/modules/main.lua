-- A cart that puts the SDK's Lua modules on screen, for the tests beside it.

local menu = require("cartwheel.menu")
local particles = require("cartwheel.particles")
local shake = require("cartwheel.shake")
local translate = require("cartwheel.translate")
local ui = require("cartwheel.ui")

-- Rows are 14 pixels from y = 20, and reach from x = 56 to 200.
local choices = menu.new({
  { id = "play", label = "Play" },
  { id = "secret", label = "Secret", hidden = true },
  { id = "mode", label = "Mode", choices = { "a", "b", "c" } },
  { id = "walls", label = "Walls", rule = "walls", choices = { true, false } },
  { id = "preset", label = "Preset", preset = true },
  { id = "help", label = "Help" },
}, { y = 20 })

local ENTRIES = { { name = "ANN", value = 90 }, { name = "BO", value = 40, marked = true } }
local sparks, quake, picks = particles.new(), shake.new(), {}

function _update()
  choices.guard = rules.guard
  picks[#picks + 1] = menu.update(choices)
  shake.update(quake)
  if input.pressed("x") then
    shake.start(quake, 4, 10)
    particles.burst(sparks, 230, 200, { count = 1, speed = 0, colors = { 6 } })
  end
  particles.update(sparks)
end

function _draw()
  gfx.clear(0)
  menu.draw(choices)
  ui.panel(50, 100, 156, 70)
  ui.scores(ENTRIES, 56, 105, 144, { highlight = 2 })
  ui.hints({ { "a", "Play" }, { "Esc", "Pause" } }, 128, 200)
  particles.draw(sparks)
end

function _inspect()
  return {
    picks = table.concat(picks, " "),
    chosen = choices.items[choices.cursor].id,
    mode = menu.value(choices, "mode"),
    walls = rules.walls,
    preset = sys.preset(),
    shake = { shake.offset(quake) },
    texts = table.concat({
      translate.text("{1} of {2}", 3, "50%"),
      translate.count(1, "{1} move", "{1} moves"),
      translate.count(2, "{1} move", "{1} moves"),
      translate.name("two_player"),
      translate.name(false),
    }, "|"),
  }
end
