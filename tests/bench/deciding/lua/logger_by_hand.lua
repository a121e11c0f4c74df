-- Writes the lines that the recorder does, given each think's entries.
local HEADING = '"hash":"000000000000","machine":"Recorded","words":["set n parameters.sight","input b PlayerIsNear","action  Growl",'
    .. '"action  Roam","input n OwnHealth","input b PlayerIsDead","action  Strike","action  RunAway","change tt "]'

local function snapshot(self, kind, memory)
    local line = ('{"sandlog":1,"snapshot":"%s","agent":"Goblin","time":%d,%s,"memory":[%s]}'):format(kind, self.now, HEADING, memory)
    self.write(line)
    self.due, self.last = self.now + 25 * #line, nil
end

local function flush(self)
    if self.held > 0 then self.write(('["Goblin",%d,%d,%d]'):format(self.from, self.held, self.step)) end
    self.held = 0
end

local function log(self, entries, step)
    if entries ~= self.last then
        flush(self)
        self.write(('["Goblin",%d,[%s]]'):format(self.now + step, entries))
        self.last = entries
    else
        if step ~= self.step then flush(self) end
        if self.held == 0 then self.from, self.step = self.now, step end
        self.held = self.held + 1
    end
    self.now = self.now + step
    if self.now >= self.due then
        flush(self)
        snapshot(self, "check", '"state t ","' .. self.state .. '"')
    end
end

local function begin(self)
    self.state, self.now, self.held = "Patrol", 0, 0
    local host = self.host
    self.write = function(line) host.sum = host.sum + #line end
    snapshot(self, "start", "")
    log(self, '8,"","Patrol"', 0)
    return self
end

return { begin = begin, log = log }
