-- The Cistern: what its wires alone cannot do. All that must outlast a save is in `state`.

local FOREST_SCONCES = { sconce_north = true, sconce_east = true, sconce_south = true }
local SCONCES_LEFT = { "One sconce is still cold.", "Two sconces are still cold." }
-- The sconces on the way to the forest's gate are guide1, guide2 and so on.
local GUIDES = 4
local GUIDE_SECONDS = 0.6
-- A monster that has been told to appear is there to take orders this much later.
local MUSTER_SECONDS = 0.5
-- A monster heeds nothing on its way somewhere, so it is not left on an errand for long.
local ERRAND_SECONDS = 6
local RESTOCK_SECONDS = 15

state.cold = 3

-- Sends every monster of that name after a player, whether it can see them or not.
function Hunt(name, player)
    if not (player and player:IsValid() and player:IsPlayer()) then
        player = Players()[1]
    end
    for _, monster in FindAll(name) do
        if player and monster:GetHealth() > 0 then
            monster:Attack(player)
        end
    end
end

-- Leaves them to their own eyes and ears again.
function Dismiss(name)
    for _, monster in FindAll(name) do
        monster:Release()
    end
end

local function ambush(name, player)
    Fire(name)
    SetTimer(MUSTER_SECONDS, "Hunt", name, player)
end

local function forestSconceLit(sconce, player)
    state.cold -= 1
    if state.cold == 2 then
        -- The guards come to see who made the light. A player who has moved on is behind them.
        for _, guard in FindAll("forest_guard") do
            if guard:GetHealth() > 0 then
                guard:GoTo(sconce, true)
            end
        end
        SetTimer(ERRAND_SECONDS, "Dismiss", "forest_guard")
    elseif state.cold == 1 then
        ambush("lurker", player)
    end
    if state.cold > 0 then
        Message(SCONCES_LEFT[state.cold])
        return
    end

    Message("The flame runs on ahead. Follow it.")
    for guide = 1, GUIDES do
        Fire(`guide{guide}`, "Trigger", nil, guide * GUIDE_SECONDS)
    end
    Fire("forest_gate", "Open", nil, GUIDES * GUIDE_SECONDS)
end

-- Only a flare opens the dark gallery's gate, so there are always more until it is open.
function Restock()
    local store = Find("flare_store"):GetOrigin()
    if not (state.flares and state.flares:IsValid()) then
        state.flares = Spawn("ammo_flares", { origin = store })
    end
    state.restocking = SetTimer(RESTOCK_SECONDS, "Restock")
end

function OnLevelStart()
    Restock()
end

function OnEntityOutput(entity, output, activator)
    if output ~= "lit" then
        return
    end
    if FOREST_SCONCES[entity:GetName()] then
        forestSconceLit(entity, activator)
    elseif entity:GetName() == "high_sconce" then
        CancelTimer(state.restocking)
    end
end

-- The level's wires send these, as in "OnPressed" "!level.Alarm".
function OnLevelSignal(signal, _, activator)
    if signal == "alarm" then
        ambush("nest", activator)
    elseif signal == "intruder" then
        Hunt("hound", activator)
    end
end
