local sandtable = {}

local function doNothing() end

-- A new class, with the methods of its base. `Class.new(...)` makes an object and calls its `init(...)`.
function sandtable.class(base)
    local class = { init = doNothing }
    for name, member in pairs(base or {}) do class[name] = member end
    class.__index = class
    function class.new(...)
        local self = setmetatable({}, class)
        self:init(...)
        return self
    end
    return class
end

function sandtable.refuse(why) error(why, 3) end

local function refusing(owner)
    return function(_, name) error(owner .. " has no " .. tostring(name), 2) end
end

-- A value is its name.
function sandtable.enum(name, values)
    local isValue = {}
    for _, value in pairs(values) do isValue[value] = true end
    return setmetatable(values, { __index = refusing(name), name = name, isValue = isValue })
end

function sandtable.enumNamed(enum, name, fallback)
    return getmetatable(enum).isValue[name] and name or fallback
end

function sandtable.requireValue(enum, value)
    if not getmetatable(enum).isValue[value] then error(getmetatable(enum).name .. " has no " .. tostring(value), 3) end
end

-- A table that takes only these names. A missing unit or position is nil, so its name is not in the table itself.
function sandtable.record(name, names, values)
    local isKnown, refuse = {}, refusing(name)
    for _, known in ipairs(names) do isKnown[known] = true end
    return setmetatable(values, {
        __index = function(self, key) if not isKnown[key] then return refuse(self, key) end end,
        __newindex = function(self, key, value)
            if not isKnown[key] then return refuse(self, key) end
            rawset(self, key, value)
        end,
    })
end

function sandtable.given(value, fallback)
    if value == nil then return fallback end
    return value
end

function sandtable.isANumber(number) return number == number end

function sandtable.textOf(number) return string.format(__AllDigits__, number) end

function sandtable.raised(position, height)
    position.z = height == height and height or nil
    return position
end

-- {{code}}
return sandtable
