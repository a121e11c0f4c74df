function __Prefix__.__Function__()
    return {
        name = __Name__,
        player = __Player__,
        id = __Id__,
        -- {{if fixedId}}
        hasFixedId = true,
        -- {{end}}
        strength = __Strength__,
        rodeLength = __Range__,
        -- {{if aggressive}}
        beAgressive = true,
        -- {{end}}
        troops = __Troops__,
        -- {{if respawns}}
        respawn = __Respawn__,
        -- {{end}}
        -- {{machine}}
    }
end
