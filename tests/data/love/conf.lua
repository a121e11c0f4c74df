-- Runs a game in LÖVE's own loop without a window, at 64 frames a second of a clock that does not wait, for $FRAMES.

function love.conf(t)
    t.identity = "sandtable-test"
    for module in pairs(t.modules) do t.modules[module] = module == "event" or module == "data" end
end

local frames = tonumber(os.getenv("FRAMES"))
love.timer = { sleep = function() end }

-- The loop calls this once at its start, and then before each update.
function love.timer.step()
    if frames == 0 then love.event.quit() end
    frames = frames - 1
    return 1 / 64
end
