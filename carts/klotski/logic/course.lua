-- Every layout in the order of play: the lessons, and then the traditional ones. Each kind is
-- numbered from 1, so that the rule `layout` and "No. 27" do not depend on the lessons.

local layouts = require("logic.layouts")
local lessons = require("logic.lessons")

local course = {}

---@type klotski.Layout[]
course.LAYOUTS = table.move(layouts, 1, #layouts, #lessons + 1, { table.unpack(lessons) })

---How many of them are lessons.
course.LESSONS = #lessons

---The number of the layout at an index, among the lessons or among the traditional layouts.
---@param index integer
---@return integer
function course.number(index) return index > #lessons and index - #lessons or index end

return course
