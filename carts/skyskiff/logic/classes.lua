-- The three classes. `speed` and `agility` scale every skiff alike. `pace` is the share of that
-- speed which rivals use, and `skill` scales their nerve and their greed.

---@class skyskiff.Class
---@field name string
---@field blurb string
---@field speed number
---@field agility number
---@field pace number
---@field skill number

-- stylua: ignore
---@type skyskiff.Class[]
return {
  { name = "Breeze", blurb = "Easy: a gentle pace, and kind rivals.",
    speed = 0.84, agility = 0.92, pace = 0.7, skill = 0.15 },
  { name = "Squall", blurb = "Medium: you will need to drift.",
    speed = 1, agility = 1, pace = 0.91, skill = 0.4 },
  { name = "Tempest", blurb = "Hard: flat out, and no mercy.",
    speed = 1.16, agility = 1.1, pace = 1.01, skill = 0.8 },
}
