-- The title screen: the logo and the menu, over a race on the chosen track.

local art = require("view.art")
local backdrop = require("screens.backdrop")
local classes = require("logic.classes")
local contest = require("contest")
local cup = require("logic.cup")
local menu = require("cartwheel.menu")
local progress = require("progress")
local sound = require("view.sound")
local tracks = require("tracks")
local translate = require("cartwheel.translate")
local tween = require("cartwheel.tween")
local ui = require("cartwheel.ui")
local widgets = require("view.widgets")

local LOGOS = { en = gfx.image("art/logo.png"), zh = gfx.image("art/logo-zh.png") }
local MODES = { cup = "Grand Prix", race = "One race", trial = "Time trial" }

-- What the selected row, or its value, is like.
local BLURBS = {
  cup = "Race for points, and for the podium.",
  race = "One track, against the whole field.",
  trial = "Alone with the clock and your ghost.",
  daily = "Today's track, backwards, for everybody.",
  players = "Up to four, on a split screen.",
  hangar = "Choose who flies for each player.",
  default = "Three laps. Only these rules earn trophies.",
  sprint = "One lap. Make the start count.",
  endurance = "Six laps, and nobody waits for you.",
  slippery = "Little grip, long boosts, hard knocks.",
}

---A row that steps through a list of things with names.
---@param id string
---@param label string
---@param list { name: string }[]
---@return cartwheel.MenuItem
local function row_for(id, label, list)
  local item = { id = id, label = label, choices = {}, names = {} }
  for i, thing in ipairs(list) do
    item.choices[i], item.names[i] = i, thing.name
  end
  return item
end

local LAYOUT = { x = 76, y = 94, width = 144, row = 13, sounds = widgets.SOUNDS }

local games = menu.new({
  { id = "play", label = "Race!" },
  { id = "mode", label = "Mode", choices = { "cup", "race", "trial" }, names = MODES },
  row_for("cup", "Cup", cup.ALL),
  row_for("track", "Track", tracks),
  row_for("class", "Class", classes),
  { id = "players", label = "Players", choices = { 1, 2, 3, 4 } },
  { id = "preset", label = "Rules", preset = true },
  { id = "hangar", label = "Pilots" },
  { id = "daily", label = "Daily race" },
  { id = "more", label = "Help, scores, medals" },
}, LAYOUT)

local more = menu.new({
  { id = "help", label = "How to play" },
  { id = "scores", label = "High scores" },
  { id = "medals", label = "Medals" },
  { id = "back", label = "Back" },
}, LAYOUT)

local shown = games

---Copies the menu's values, and hides the rows that the mode has no use for.
---@param choices skyskiff.Choices
local function read_menu(choices)
  for _, id in ipairs({ "mode", "cup", "track", "class", "players" }) do
    choices[id] = menu.value(games, id)
  end
  local day = sys.daily()
  if day then
    choices.mode, choices.track = "daily", contest.daily(day)
    menu.item(games, "daily").label = "Leave the daily race"
  elseif choices.mode == "cup" then
    choices.track = cup.ALL[choices.cup].tracks[1]
  end

  local is_alone = choices.mode == "trial" or day ~= nil
  if is_alone then choices.players = 1 end
  menu.item(games, "cup").hidden = choices.mode ~= "cup"
  menu.item(games, "track").hidden = choices.mode == "cup" or day ~= nil
  menu.item(games, "class").hidden = is_alone
  menu.item(games, "players").hidden = is_alone
  for _, id in ipairs({ "mode", "preset", "hangar" }) do
    menu.item(games, id).hidden = day ~= nil
  end
end

---@param choices skyskiff.Choices
---@return string?
local function blurb(choices)
  local row = shown.items[shown.cursor].id
  if row == "play" or row == "mode" then return BLURBS[choices.mode] end
  if row == "cup" then return cup.ALL[choices.cup].blurb end
  if row == "track" then return tracks[choices.track].hint end
  if row == "class" then return classes[choices.class].blurb end
  return BLURBS[row == "preset" and sys.preset() or row]
end

---@param choices skyskiff.Choices
---@return boolean
local function is_won(choices)
  if choices.mode == "cup" then return progress.has_cup(choices.cup, choices.class) end
  return choices.mode == "trial" and progress.has_par(tracks[choices.track])
end

local title = {}

---@param app skyskiff.App
function title.enter(app)
  app.contest = nil
  games.cursor = 1
  input.players(1)
  sys.menu()
end

---@param app skyskiff.App
---@return string?
function title.update(app)
  sound.rest("title")
  read_menu(app.choices)
  local picked = menu.update(shown)
  read_menu(app.choices)
  backdrop.update(app.choices.track, app.choices.pilots[1])

  if picked == "play" then
    app.contest = contest.new(app.choices)
    return "play"
  elseif picked == "daily" then
    sys.choose_daily(not sys.daily())
  elseif picked == "scores" then
    scores.show()
  elseif picked == "medals" then
    scores.show_medals()
  elseif picked == "more" then
    shown = more
    menu.open(more)
  elseif picked == "back" or shown == more and ui.cancelled() then
    shown = games
  else
    return picked
  end
end

---@param app skyskiff.App
function title.draw(app)
  backdrop.draw(200)
  local logo, age = LOGOS[sys.language()] or LOGOS.en, sys.frame()
  local x = tween.between(-logo.width, (gfx.WIDTH - logo.width) / 2, age / 20, "decelerate")
  gfx.blit(logo, x, 8 + math.sin(age / 30) * 1.5)

  shown.y = 202 - menu.height(shown)
  widgets.pane(0, shown.y - 3, 152, menu.height(shown) + 6)
  menu.draw(shown)
  if is_won(app.choices) then gfx.blit(art.trophy, 216, 70) end

  gfx.rect_fill(0, 209, gfx.WIDTH, 15, 24)
  local text = blurb(app.choices)
  if text then
    ui.text(translate.text(text), 128, 211, 27, "center")
  else
    ui.hints({ { "confirm", "Confirm" }, { "pause", "Pause" }, { "rules", "Rules" } }, 128, 211)
  end
end

return title
