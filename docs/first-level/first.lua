function OnLevelStart()
    Find("cargo"):SetHint("carry it to the blue lamp")
end

function OnLevelThink()
    local cargo = Find("cargo")
    if not state.delivered and cargo:GetCenter().x > 64 then
        state.delivered = true
        Effect("sparks", cargo:GetCenter() + vector.create(0, 0, 16))
        Spawn("key_blue_key", { origin = vector.create(192, 0, 40) })
        Message("Delivered!")
    end
end
