-- Plays the real cart with a stick, as a tidy player would.

local bench = require("tests.support.bench")
local course = require("logic.course")

local pad = {}

-- Reads the maps, and stops the drawing of the scene, which takes most of a frame's time. Call it
-- on the title, since it would mark a run.
function pad.prepare()
  console.eval("require('view.scene').draw = function() end")
  pad.layouts = {}
  for _, layout in ipairs(bench.tracks()) do
    pad.layouts[layout.id] = layout
  end
end

-- Races until the result screen, and calls `each` with the state after every frame.
function pad.race(each)
  local game = console.inspect()
  local road = course.new(pad.layouts[game.track], game.mode == "daily")
  console.hold("a")
  while game.screen == "play" do
    assert(game.frame < 4000, "the race never ended")
    local craft = game.players[1]
    craft.step = math.floor(craft.progress * road.count)
    console.stick(bench.aim(craft, road, 7), 0)
    console.step()
    game = console.inspect()
    if each then each(game) end
  end
  console.release("a")
  console.stick(0, 0)
  return game
end

function pad.has_medal(id) return console.eval(("scores.has_medal(%q)"):format(id)) end

return pad
