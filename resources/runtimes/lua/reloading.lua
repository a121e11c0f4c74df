local folder = (...):match("(.-)[^./]*$")
local sandtable = require(folder .. "runtime")
require(folder .. "crew")
require(folder .. "recorder")

-- All agents go on with the machines of a newer export, and so do those that come later.
function sandtable.Crew:reload(newer)
    self:replaceMachines(function(host)
        for name, method in pairs(newer.Host) do
            if host[name] == nil then host[name] = method end
        end
        local machine = newer.Tables.machineNamed(host.agent.machine.name)
        if machine then machine.onChange = host.agent.machine.onChange end
        return machine
    end)
end

-- Gives a function to call now and then. Once after each export to this folder, that gives the newer export.
function sandtable.watch()
    local changed = sandtable.Recorder.changesOf(folder:gsub("%.", "/") .. __Tuning__)
    return function()
        if not changed() then return nil end
        for name in pairs(package.loaded) do
            if name:sub(1, #folder) == folder and __Modules__[name:sub(#folder + 1)] then package.loaded[name] = nil end
        end
        return require(folder .. "init")
    end
end
