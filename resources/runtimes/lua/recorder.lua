-- Writes one agent's lines of a log, which Sandtable can play again. Thinks that are alike share a line.
local Recorder = {}
Recorder.__index = Recorder
do
    local floor, format, sub = math.floor, string.format, string.sub
    local unitNames, unitCount = setmetatable({}, { __mode = "k" }), 0
    local written, writtenCount = {}, 0 -- The JSON of recent values, after a comma.

    local function escaped(char) return format("\\u%04x", char:byte()) end

    local function json(value)
        local kind = type(value)
        if kind == "number" then
            if value % 1 == 0 and value < 1e15 and value > -1e15 then return format("%d", value) end
            if value * 0 == 0 then return format("%.17g", value) end
            return value > 0 and '"Infinity"' or value < 0 and '"-Infinity"' or '"NaN"'
        end
        if kind == "string" then return '"' .. value:gsub('[%z\1-\31"\\]', escaped) .. '"' end
        return value == nil and "null" or tostring(value)
    end

    local function write(value)
        local text = "," .. json(value)
        if writtenCount == 1000 then written, writtenCount = {}, 0 end
        if value ~= nil and value == value then written[value], writtenCount = text, writtenCount + 1 end
        return text
    end

    -- `since` is the game's time in milliseconds at which the agent's clock reads 0, or -1. With a `ring` of more than 0
    -- seconds, lines are kept for dump() instead of being written.
    function Recorder.new(name, sink, since, ring)
        return setmetatable({
            name = json(tostring(name)), sink = sink, since = ring > 0 and math.max(since, 0) or since, ring = ring,
            kept = {}, line = "", compared = false, last = false, locate = false, open = true,
            clock = 0, due = 0, held = 0, from = 0, step = 0,
        }, Recorder)
    end

    local function put(self, value) self.line = self.line .. (written[value] or write(value)) end

    Recorder.number, Recorder.text = put, put

    function Recorder:note(text) self.line = self.line .. text end

    function Recorder:unit(unit)
        if unit ~= nil and self.nameOf then unit = self.nameOf(unit) end
        if unit ~= nil and type(unit) ~= "string" and type(unit) ~= "number" then
            if not unitNames[unit] then unitCount = unitCount + 1; unitNames[unit] = "unit " .. unitCount end
            unit = unitNames[unit]
        end
        put(self, type(unit) == "number" and math.abs(unit) >= 1e15 and tostring(unit) or unit)
    end

    local function indexed(thing) return thing.x, thing.y end

    local function coordinatesOf(position)
        if type(position) == "table" then return position.x, position.y end
        local isIndexed, x, y = type(position) == "userdata", nil, nil
        if isIndexed then isIndexed, x, y = pcall(indexed, position) end
        return isIndexed and x or nil, y
    end

    function Recorder:position(position)
        local x, y = coordinatesOf(position)
        if x and y then put(self, x); put(self, y) else self:unit(position); put(self) end
    end

    local function list(self, members, each)
        for _, member in ipairs(type(members) == "table" and members or { members }) do each(self, member) end
        put(self)
    end

    function Recorder:group(units) list(self, units, self.unit) end
    function Recorder:spots(positions) list(self, positions, self.position) end

    -- A game may go on to move the table that it gave as a position.
    function Recorder.copy(_, position)
        local x, y = coordinatesOf(position)
        return x and y and { x = x, y = y } or position
    end

    function Recorder.moved(_, position, copy)
        local x, y = coordinatesOf(position)
        local oldX, oldY = coordinatesOf(copy)
        return x ~= oldX or y ~= oldY or (not (x and y) and position ~= copy)
    end

    function Recorder:place(x, y)
        if (x + y) * 0 ~= 0 then return end
        self.line = format("%s,-2,%.14g,%.14g", self.line, floor(x * 64 + 0.5) / 64, floor(y * 64 + 0.5) / 64)
    end

    local function emit(self, line)
        if not self.open then return end
        if self.ring > 0 then return table.insert(self.kept[#self.kept], line) end
        return self.sink(line)
    end

    function Recorder:isOpen() return self.open end
    function Recorder:endsBefore(time) return not self.open and self.since + self.clock < time end
    function Recorder:reset() self.line = "" end
    function Recorder:hasNotes() return self.line ~= "" end

    -- Whether this think is unlike the last. What is put in afterwards is not compared.
    function Recorder:differs()
        local where = self.locate and self.locate()
        if where then self:place(where.x, where.y) end
        self.compared = self.line
        return self.line ~= self.last
    end

    local function flush(self)
        local held, from, step = self.held, self.from, self.step
        if held == 0 then return end
        self.held = 0
        emit(self, format(from % 1 == 0 and step % 1 == 0 and "[%s,%d,%d,%d]" or "[%s,%.17g,%d,%.17g]", self.name, from, held, step))
    end

    Recorder.flush = flush

    -- Gives whether a snapshot is due.
    function Recorder:finish(clock)
        local line, held = self.line, self.held
        if self.locate or self.compared then
            if not self.compared then self:differs() end
            line, self.compared = self.compared, false
        end
        if line ~= self.last then
            if held > 0 then flush(self) end
            self.last = line
            emit(self, format("[%s,%d,[%s]]", self.name, floor(clock + 0.500001), sub(self.line, 2)))
        else
            local expected = self.from + (held + 1) * self.step
            if held > 0 and (expected == clock or floor(expected + 0.500001) == floor(clock + 0.500001)) then
                self.held = held + 1
            else
                if held > 0 then flush(self) end
                self.from, self.step, self.held = self.clock, clock - self.clock, 1
            end
        end
        self.clock, self.line = clock, ""
        return clock >= self.due
    end

    function Recorder:snapshot(kind, clock, hash, heading)
        self:flush()
        local line = '{"sandlog":1,"snapshot":"' .. kind .. '","agent":' .. self.name .. ',"time":' .. json(floor(clock + 0.500001))
            .. (self.since >= 0 and ',"since":' .. json(self.since) or "") .. ',"hash":' .. json(hash) .. "," .. heading
            .. ',"memory":[' .. self.line:sub(2) .. "]}"
        if self.ring > 0 then
            table.insert(self.kept, { clock = clock })
            while self.kept[2] and self.kept[2].clock <= clock - self.ring * 1000 do table.remove(self.kept, 1) end
        end
        emit(self, line)
        -- Snapshots take 40 bytes a second, however large they are.
        self.clock, self.due, self.line, self.last = clock, clock + 25 * #line, "", false
    end

    function Recorder:close()
        self:flush()
        emit(self, "[" .. self.name .. "," .. json(floor(self.clock + 0.500001)) .. "]")
        self.open = false
    end

    function Recorder:dump(sink)
        self:flush()
        for _, lines in ipairs(self.kept) do
            for _, line in ipairs(lines) do sink(line) end
        end
    end

    -- Gives a function that gives the file's text once after each change. In LÖVE the path is the game's.
    function Recorder.changesOf(path)
        local function read()
            if love then return (love.filesystem.read(path)) end
            local file = io.open(path, "rb")
            return file and file:read("*a"), file and file:close()
        end
        local known = read()
        return function()
            local text = read()
            if text and text ~= known then known = text; return text end
        end
    end
end
