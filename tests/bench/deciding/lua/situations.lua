-- Reads the prepared answers, whose columns are in situations.h.

local situations = { places = {} }
for x = 1, 255 do situations.places[x] = { x = x, y = 0 } end

local kinds = {
    number = function(byte) return byte end,
    bool = function(byte) return byte ~= 0 end,
    unit = function(byte) return byte ~= 0 and byte end,
    position = function(byte) return situations.places[byte] or false end,
}

-- Gives a list for each column, whose kinds follow the name. What is missing is false, so that no list has holes.
function situations.read(example, ...)
    local file = assert(io.open(example .. ".situations", "rb"))
    local bytes, columns = file:read("*a"), { ... }
    file:close()
    for column, kind in ipairs(columns) do
        local list = {}
        for at = column, #bytes, #columns do list[#list + 1] = kinds[kind](bytes:byte(at)) end
        columns[column] = list
    end
    return (table.unpack or unpack)(columns)
end

return situations
