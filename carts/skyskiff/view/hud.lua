-- What each player reads during a race: place, lap, time, speed, charge and callouts.

local art = require("view.art")
local camera = require("view.camera")
local minimap = require("view.minimap")
local pilots = require("pilots")
local race = require("logic.race")
local skiff = require("logic.skiff")
local skiffs = require("view.skiffs")
local translate = require("cartwheel.translate")
local tween = require("cartwheel.tween")
local ui = require("cartwheel.ui")
local widgets = require("view.widgets")

local OUTLINE = 24
local CALLOUT_FRAMES = 100
local SMALL = { font = "small", outline = OUTLINE }
local SMALL_CENTRED = { font = "small", outline = OUTLINE, align = "center" }

---@param craft skyskiff.Skiff
---@param now integer
---@param event string
---@return integer frames since it last happened
local function since(craft, now, event) return now - (craft.last[event] or -9999) end

---@param view skyskiff.Camera
---@param now integer
local function draw_place(view, now)
  local craft = view.craft
  local swell = math.max(0, 8 - since(craft, now, "place")) / 16
  local x, y = view.left + view.width - 17, view.top + 18
  widgets.digit(craft.place, x, y, widgets.place_ramp(craft.place), 1 + swell)
end

---Three lamps that light in turn as a drift charges.
---@param view skyskiff.Camera
local function draw_charge(view)
  local level = skiff.charge_level(view.craft)
  local y = view.top + view.height - (view.zoom < 1 and 7 or 10)
  for lamp = 1, 3 do
    local x = view.middle + (lamp - 2) * 11 - 5
    local shape = { x + 2, y, x + 10, y, x + 8, y + 5, x, y + 5 }
    gfx.polygon_fill(shape, lamp <= level and skiffs.CHARGE_RAMPS[level] + 2 or 1)
    gfx.polygon(shape, lamp <= level and 3 or OUTLINE)
  end
end

---@param craft skyskiff.Skiff
---@param x number
---@param bottom number
local function draw_speed(craft, x, bottom)
  local share = craft.speed / (rules.top_speed / 60 * 1.55)
  for bar = 0, 11 do
    local height, ramp = 4 + bar * bar // 9, bar < 5 and 20 or bar < 9 and 12 or 4
    gfx.rect_fill(x + bar * 4 - 1, bottom - height - 1, 5, height + 2, OUTLINE)
    gfx.rect_fill(x + bar * 4, bottom - height, 3, height, share * 12 > bar + 0.5 and ramp + 2 or 1)
  end
  ui.text(math.floor(craft.speed * 60), x, bottom - 21, 3, "left", OUTLINE)
end

---@param now skyskiff.Race
---@param x number
---@param y number
local function draw_order(now, x, y)
  for place, craft in ipairs(now.order) do
    local top = y + (place - 1) * 14
    if craft.player then
      ui.plate(x - 6, top, 30, 15, OUTLINE)
      ui.plate(x - 6, top + 1, 29, 13, 14)
    end
    gfx.text(place, x, top + 5, 3, SMALL)
    gfx.sprite(art.small_faces, craft.pilot, x + 6, top)
  end
end

---Names the other players' skiffs, and shows where a rival lurks behind the camera.
---@param view skyskiff.Camera
---@param now skyskiff.Race
local function draw_tags(view, now)
  for _, other in ipairs(now.skiffs) do
    local is_next = other.place == view.craft.place + 1
    local behind = view.craft.step - other.step
    if is_next and behind > 2 and behind < 10 and view.zoom == 1 then
      local x = view.middle + (other.offset - view.craft.offset) * 1.2
      gfx.sprite(art.small_faces, other.pilot, x - 7, view.height - 17 + behind // 2)
    elseif other.player and other ~= view.craft then
      local x, y, scale = camera.project(view, other.x, other.y)
      if scale > 0.2 and scale < 2.2 then
        local color = pilots[other.pilot].hull + 3
        gfx.text("P" .. other.player, x, y - (other.z + 15) * scale - 7, color, SMALL_CENTRED)
      end
    end
  end
end

---@param view skyskiff.Camera
---@param text string already translated
---@param age integer
---@param color integer
local function draw_callout(view, text, age, color)
  local scale = view.zoom == 1 and 2 or 1
  local x = tween.between(view.middle + view.width, view.middle, age / 12, "decelerate")
  local y = view.top + view.height * 0.2 + (view.zoom == 1 and 0 or 12)
  local reach, bottom = (gfx.text_size(text) / 2 + 8) * scale, y + ui.ROW * scale + 3
  local ribbon = { x - reach + 6, y, x + reach + 6, y, x + reach, bottom, x - reach, bottom }
  gfx.polygon_fill(ribbon, OUTLINE)
  gfx.rect_fill(x - reach, bottom, 2 * reach + 1, scale, color - 1)
  -- Drawing it twice makes it bold, which would clog Chinese characters.
  for nudge = 3, sys.language() == "en" and 2 + scale or 3 do
    gfx.text(text, x + nudge, y + 2, color, { align = "center", scale = scale })
  end
end

---@param view skyskiff.Camera
---@param now skyskiff.Race
---@param rival_splits? integer[] the ghost's
local function draw_news(view, now, rival_splits)
  local craft, laps = view.craft, #view.craft.splits
  local lap_age = since(craft, now.frame, "lap")
  if craft.finish then
    local text = craft.place == 1 and #now.skiffs > 1 and "YOU WIN!" or "FINISH!"
    draw_callout(view, translate.text(text), lap_age, 14)
  elseif craft.wrong_way > 40 then
    draw_callout(view, translate.text("WRONG WAY"), craft.wrong_way - 40, 7)
  elseif lap_age < CALLOUT_FRAMES then
    local is_last = laps + 1 >= rules.laps
    local text = translate.text(is_last and "FINAL LAP" or "LAP {1}", laps + 1)
    draw_callout(view, text, lap_age, is_last and 14 or 3)
  elseif since(craft, now.frame, "rocket") < 80 and now.frame > 35 then
    draw_callout(view, translate.text("Rocket start!"), now.frame - 35, 11)
  end

  if lap_age < CALLOUT_FRAMES * 1.5 and view.zoom == 1 then
    local time = widgets.time(craft.splits[laps] - (craft.splits[laps - 1] or 0))
    local gap = rival_splits and rival_splits[laps] and craft.splits[laps] - rival_splits[laps]
    local color = not gap and 3 or gap <= 0 and 19 or 11
    local text = gap and time .. "  " .. widgets.gap(gap) or time
    local width = gfx.text_size(text) + 10
    ui.plate(128 - width / 2, 75, width, 14, OUTLINE)
    ui.text(text, 128, 76, color, "center")
  end
end

local hud = {}

---@param view skyskiff.Camera
---@param now skyskiff.Race
---@param rival_splits? integer[] the ghost's
function hud.draw(view, now, rival_splits)
  local craft = view.craft
  gfx.clip(view.left, view.top, view.width, view.height)
  if not craft.finish then draw_tags(view, now) end
  local lap = math.min(#craft.splits + 1, rules.laps)
  local text =
    translate.text(view.width < gfx.WIDTH and "{1}/{2}" or "Lap {1}/{2}", lap, rules.laps)
  ui.text(text, view.left + 5, view.top + 3, 3, "left", OUTLINE)
  if #now.skiffs > 1 then draw_place(view, now.frame) end
  if craft.drift ~= 0 and not craft.finish then draw_charge(view) end

  if view.zoom == 1 then
    ui.text(widgets.time(craft.finish or now.frame), 5, 16, 15, "left", OUTLINE)
    if #now.skiffs > 1 then draw_order(now, 3, 34) end
    draw_speed(craft, 6, gfx.HEIGHT - 6)
  else
    -- Of four views' corners, only the outer ones are clear of the map.
    local x = view.left > 0 and gfx.WIDTH - 28 or 3
    gfx.sprite(art.small_faces, craft.pilot, x, view.top + view.height - 17)
    gfx.text("P" .. craft.player, x + 16, view.top + view.height - 10, 3, SMALL)
  end
  draw_news(view, now, rival_splits)
  gfx.clip()
end

---Draws what all the players share: the lines between their views, and the map.
---@param now skyskiff.Race
function hud.draw_shared(now)
  local players = #now.players
  if players > 1 then gfx.rect_fill(0, gfx.HEIGHT / 2 - 1, gfx.WIDTH, 2, OUTLINE) end
  if players > 2 then gfx.rect_fill(gfx.WIDTH / 2 - 1, 0, 2, gfx.HEIGHT, OUTLINE) end

  if players == 1 then
    minimap.draw(now, 196, 164, 58)
  elseif players == 2 then
    minimap.draw(now, 210, 65, 44)
    minimap.draw(now, 210, 177, 44)
  elseif players == 3 then
    gfx.rect_fill(129, 113, 127, 111, 25)
    draw_order(now, 135, 112)
    minimap.draw(now, 164, 124, 88)
  else
    minimap.draw(now, 108, 72, 40)
  end
end

---Draws the track's name and hint, and then 3, 2, 1, GO.
---@param now skyskiff.Race
---@param caption string already translated
function hud.draw_countdown(now, caption)
  if now.frame < 0 then
    local layout = now.course.layout
    local age = math.min(now.frame + race.COUNTDOWN_FRAMES, -now.frame)
    local y = tween.between(-44, 4, age / 14, "decelerate")
    widgets.pane(0, y, gfx.WIDTH, 30)
    ui.text(translate.text(layout.name), 6, y + 2, 14)
    ui.text(caption, 250, y + 2, 27, "right")
    ui.text(translate.text(layout.hint), 6, y + 16, 3)
  end

  local count, age = -(now.frame // race.BEAT_FRAMES), now.frame % race.BEAT_FRAMES
  local scale = tween.between(3.5, 2, age / 8, "decelerate")
  local y = #now.players > 1 and 112 or 78
  if count >= 1 and count <= 3 then
    widgets.digit(count, 128, y, count == 1 and 12 or count == 2 and 8 or 4, scale)
  elseif count == 0 and age < 32 then
    widgets.digit(9, 128 - 11 * scale, y, 16, scale)
    widgets.digit(10, 128 + 11 * scale, y, 16, scale)
  end
end

return hud
