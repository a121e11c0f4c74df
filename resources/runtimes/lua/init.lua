-- Gives a table of all classes: require this folder.

local folder = ((...) .. "."):gsub("%f[%w_]init%.$", "")
-- {{requires}}
return require(folder .. "runtime")
