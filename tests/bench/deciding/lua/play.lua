-- Starts fresh agents, and gives the processor time that they take to think through all the situations.

local AGENTS, THINKS, SECONDS = 1000, 64, 0.25 -- As in situations.h.

return function(Machine, host)
    local machines, sendEvents = {}, host.sendEvents
    host.sum = 0
    for agent = 1, AGENTS do
        host.turn = agent
        machines[agent] = Machine.new(host)
    end
    collectgarbage()
    local start = os.clock()
    for before = 0, AGENTS * (THINKS - 1), AGENTS do
        for agent = 1, AGENTS do
            local machine = machines[agent]
            host.turn = before + agent
            if sendEvents then sendEvents(host, machine) end
            machine:think(SECONDS)
        end
    end
    return os.clock() - start
end
