-- After a race: its results or lap times, and then a cup's standings. The race runs on behind.

local art = require("view.art")
local camera = require("view.camera")
local contest = require("contest")
local cup = require("logic.cup")
local menu = require("cartwheel.menu")
local pilots = require("pilots")
local scene = require("view.scene")
local sound = require("view.sound")
local translate = require("cartwheel.translate")
local tween = require("cartwheel.tween")
local ui = require("cartwheel.ui")
local widgets = require("view.widgets")

local TOP, ROW, WIDTH = 33, 17, 164
local JINGLE_FRAMES = 100

local LAYOUT = { x = 82, y = 179, width = 150, row = 13, guard = true, sounds = widgets.SOUNDS }
local onward = menu.new({ { id = "next", label = "Continue" } }, LAYOUT)
local ending = menu.new({
  { id = "again", label = "Play again" },
  { id = "title", label = "Back to the title" },
}, LAYOUT)

local shown = ending
local shows_standings = false
local age = 0

---Slides a row's pane in, a little after the row above.
---@param row integer
---@param is_lit? any
---@return number x
---@return number y
local function open_row(row, is_lit)
  local x = tween.between(-WIDTH, 0, (shown.age - row * 2) / 10, "decelerate")
  local y = TOP + (row - 1) * ROW
  local shape = { x, y, x + WIDTH + 3, y, x + WIDTH - 1, y + ROW - 2, x, y + ROW - 2 }
  gfx.polygon_fill(shape, is_lit and 14 or 24)
  gfx.rect_fill(x, y + ROW - 2, WIDTH, 1, is_lit and 10 or 25)
  return x, y + 2
end

---@param place integer
---@param entry { pilot: integer, player?: integer }
---@param middle string
---@param right string|integer
local function draw_pilot_row(place, entry, middle, right)
  local x, y = open_row(place, entry.player)
  local color = entry.player and 24 or 3
  local name = translate.text(pilots[entry.pilot].name)
  ui.text(place, x + 10, y, entry.player and 24 or widgets.place_ramp(place) + 3, "center")
  gfx.sprite(art.small_faces, entry.pilot, x + 18, y - 1)
  ui.text(entry.player and name .. " P" .. entry.player or name, x + 36, y, color)
  ui.text(middle, x + 132, y, entry.player and 24 or 27, "right")
  ui.text(right, x + WIDTH - 6, y, color, "right")
end

---@param results skyskiff.Result[]
local function draw_results(results)
  for place, result in ipairs(results) do
    local time = result.frames and widgets.gap(result.frames - results[1].frames) or "-"
    draw_pilot_row(place, result, "", place == 1 and widgets.time(result.frames) or time)
  end
end

---@param standings skyskiff.Entry[]
local function draw_standings(standings)
  for place, entry in ipairs(standings) do
    local uncounted = math.max(0, entry.gained - math.max(0, shown.age - 30) // 4)
    draw_pilot_row(place, entry, "+" .. entry.gained, entry.points - uncounted)
  end
end

---@param entered skyskiff.Contest
local function draw_trial(entered)
  local craft, par = entered.race.players[1], entered.race.course.layout.par * 60
  local rows = {}
  for lap = math.max(1, #craft.splits - 4), #craft.splits do
    local frames = craft.splits[lap] - (craft.splits[lap - 1] or 0)
    table.insert(rows, { label = translate.text("Lap {1}", lap), frames = frames })
  end
  local is_record = craft.finish < (entered.best or math.huge)
  local total = translate.text(is_record and "New record!" or "Total")
  table.insert(rows, { label = total, frames = craft.finish, is_lit = true })
  if entered.best then
    table.insert(rows, { label = translate.text("Ghost"), frames = entered.best })
  end
  if sys.preset() == "default" then
    local label = translate.text(craft.finish <= par and "Par, beaten!" or "Par")
    table.insert(rows, { label = label, frames = par })
  end

  for i, row in ipairs(rows) do
    local x, y = open_row(i, row.is_lit)
    ui.text(row.label, x + 10, y, row.is_lit and 24 or 27)
    ui.text(widgets.time(row.frames), x + WIDTH - 6, y, row.is_lit and 24 or 3, "right")
  end
end

local result = {}

---@param app skyskiff.App
function result.enter(app)
  local entered = app.contest --[[@as skyskiff.Contest]]
  contest.close_race(entered)
  if not entered.cup then contest.close(entered) end
  shown, shows_standings, age = entered.cup and onward or ending, false, 0
  menu.open(shown)
  sys.menu()

  -- One camera takes the whole screen, and watches the best of the players.
  local star = entered.race.players[1]
  for _, craft in ipairs(entered.race.players) do
    if craft.place < star.place then star = craft end
  end
  local view = camera.new(star, 1, 1)
  view.middle, view.orbit = 210, 2.5
  camera.follow(view, entered.race)
  app.views = { view }
end

---@param app skyskiff.App
---@return string?
function result.update(app)
  local entered = app.contest --[[@as skyskiff.Contest]]
  age = age + 1
  contest.update(entered)
  camera.follow(app.views[1], entered.race)
  if age > JINGLE_FRAMES then sound.rest("harbour") end

  local picked = menu.update(shown)
  if picked == "again" then
    app.contest = contest.new(app.choices)
    return "play"
  elseif picked ~= "next" then
    return picked
  elseif not shows_standings then
    shows_standings = true
    menu.open(shown)
  elseif cup.is_last_round(entered.cup) then
    return "podium"
  else
    contest.next_round(entered)
    return "play"
  end
end

---@param app skyskiff.App
function result.draw(app)
  local entered = app.contest --[[@as skyskiff.Contest]]
  local view = app.views[1]
  scene.draw(view, entered.race)
  local heading = shows_standings and "Standings" or entered.race.course.layout.name
  widgets.heading(translate.text(heading), contest.caption(entered))

  if entered.mode == "trial" then
    draw_trial(entered)
  elseif shows_standings then
    draw_standings(entered.cup.standings)
  else
    draw_results(entered.results)
    local place = view.craft.place
    widgets.digit(place, 210, 64, widgets.place_ramp(place), tween.between(4, 2, age / 12))
  end
  widgets.pane(0, shown.y - 3, WIDTH, menu.height(shown) + 6)
  menu.draw(shown)
end

return result
