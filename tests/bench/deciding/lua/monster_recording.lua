local Recorded = dofile("recorded.lua")

return {
    new = function(host)
        return Recorded.new(host, nil, { name = "Goblin", record = function(line) host.sum = host.sum + #line end })
    end,
}
