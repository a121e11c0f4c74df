-- {{banner}}
--   require("__File___test")(require("__File__"))
-- It raises an error at the first difference, and otherwise gives the number of thinks.
-- A function as the second argument may pass each saved game through the game's own serialiser.

local MISSING = {}

local tape = {
    -- {{tape}}
}

local function plain(value)
    if value ~= MISSING then
        return value
    end
    return nil
end

local function same(a, b)
    a, b = plain(a), plain(b)
    if type(a) ~= "table" or type(b) ~= "table" then
        return a == b or (a ~= a and b ~= b)
    end
    for key, value in pairs(a) do
        if not same(value, b[key]) then
            return false
        end
    end
    return #a == #b
end

return function(Machine, through)
    through = type(through) == "function" and through -- Lua 5.4's require gives a path after the module.
    local machine
    local thinks, known, expected, shared = 0, {}, {}, {}
    -- {{if claims}}
    local claims, rivals = {}, {}
    -- {{end}}

    local function check(holds, what)
        if not holds then
            error("After " .. thinks .. " thinks: " .. what, 0)
        end
    end

    local function matches(row, name, ...)
        local count = select("#", ...)
        for index = 1, count do
            if not same(row[index + 2], (select(index, ...))) then
                return false
            end
        end
        return row[2] == name and #row == count + (row[1] == "do" and 2 or 3)
    end

    -- Questions may come in any order. Actions and random numbers may not.
    local function answer(name, ...)
        local isNext = true
        for index, row in ipairs(expected) do
            if (isNext or row[1] == "ask") and matches(row, name, ...) then
                table.remove(expected, index)
                return plain(row[#row])
            end
            isNext = isNext and row[1] == "ask"
        end
        for _, row in ipairs(known) do
            if matches(row, name, ...) then
                return plain(row[#row])
            end
        end
        check(false, "did not expect this call of " .. name)
    end

    local host = setmetatable({}, {
        __index = function(_, name)
            return function(_, ...)
                local variable, value, initial = ...
                if name == __GetShared__ then
                    return (shared[variable] or { initial })[1]
                elseif name == __SetShared__ then
                    shared[variable] = { value }
                -- {{if claims}}
                elseif name == __Claims__ then
                    return claims
                -- {{end}}
                end
                return answer(name, ...)
            end
        end,
    })

    local function valuesOf(row, from)
        if from <= #row then
            return plain(row[from]), valuesOf(row, from + 1)
        end
    end

    for _, row in ipairs(tape) do
        local kind = row[1]
        if kind == "know" then
            table.insert(known, row)
        elseif kind == "start" then
            machine = Machine.new(host)
        elseif kind == "send" then
            machine:send(valuesOf(row, 2))
        -- {{if claims}}
        elseif kind == "retire" then
            while rivals[1] do table.remove(rivals):retire() end
        -- {{end}}
        elseif kind == "reload" then
            -- {{if claims}}
            table.insert(rivals, machine)
            -- {{end}}
            machine = Machine.load(host, through and through(machine:save()) or machine:save())
        elseif kind == "think" then
            machine:think(row[2])
            thinks = thinks + 1
        elseif kind == "active" then
            check(not expected[1], "missed a call of " .. (expected[1] or { "", "" })[2])
            local active = machine:active()
            check(same({ valuesOf(row, 2) }, active), "is in " .. table.concat(active, ", "))
        elseif kind == "variable" then
            check(same(row[3], machine:get(row[2])), row[2] .. " differs")
        else
            table.insert(expected, row)
        end
    end
    return thinks
end
