-- {{banner}}

local Host = {}
Host.__index = Host

-- {{if shares}}
local shared = {}

-- {{end}}
-- {{if claims}}
local claims = {}

-- {{end}}
function Host.new()
    return setmetatable({}, Host)
end

-- {{methods}}
return Host
