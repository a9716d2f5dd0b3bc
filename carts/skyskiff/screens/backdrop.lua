-- The race among computer pilots that runs behind the title and its pages.

local camera = require("view.camera")
local pilots = require("pilots")
local race = require("logic.race")
local scene = require("view.scene")
local tracks = require("tracks")

local CLASS, STAR_PLACE = 2, 6

---@type skyskiff.Race?
local now
---@type skyskiff.Camera
local view

local backdrop = {}

---Runs a frame, with the camera behind a pilot on a track.
---@param track integer
---@param pilot integer
function backdrop.update(track, pilot)
  if not now or now.course.layout ~= tracks[track] then
    local grid = {}
    for place = 1, #pilots do
      grid[place] = { pilot = (pilot + place - STAR_PLACE - 1) % #pilots + 1 }
    end
    now = race.new(tracks[track], CLASS, grid, sys.daily() ~= nil)
    now.frame = 0
    for _, craft in ipairs(now.skiffs) do
      craft.boost = 30
    end
    view = camera.new(now.skiffs[STAR_PLACE], 1, 1)
  end
  for _, craft in ipairs(now.skiffs) do
    if craft.pilot == pilot then view.craft = craft end
  end
  race.update(now)
  camera.follow(view, now)
end

---@param middle number the column at which the pilot shows
function backdrop.draw(middle)
  if not now then return end
  view.middle = middle
  scene.draw(view, now)
end

return backdrop
