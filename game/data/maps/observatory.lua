-- The Observatory: an ambush in the library, the last fight, and the dawn. All that must outlast a save is in `state`.

-- Behind each of the dome's grilles are a sconce, last1 to last4, and its keepers, warden1 to warden4.
local CHAPELS = 4
local WAVE_SECONDS = 5
local SCONCES_LEFT = { "One sconce is left.", "Two sconces are left.", "Three sconces are left." }
-- A monster that has been told to appear is there to take orders this much later.
local MUSTER_SECONDS = 0.5
-- The shutters take eight of these, and the rest are for standing in the sun.
local DAWN_SECONDS = 16
local MONSTERS = { "monster_scuttler", "monster_sentry", "monster_stoker" }

state.cold = CHAPELS

local function nearestPlayer(place)
    local nearest, least = nil, math.huge
    for _, player in Players() do
        local distance = vector.magnitude(player:GetOrigin() - place)
        if distance < least then
            nearest, least = player, distance
        end
    end
    return nearest
end

-- Brings on the monsters of that name, and then sends each after the player who is nearest to it.
function Ambush(name)
    if not state.dawn then
        Fire(name)
        SetTimer(MUSTER_SECONDS, "Hunt", name)
    end
end

function Hunt(name)
    for _, monster in FindAll(name) do
        local player = nearestPlayer(monster:GetOrigin())
        if state.dawn then
            monster:Hold()
        elseif player and monster:GetHealth() > 0 then
            monster:Attack(player)
        end
    end
end

local function openTheGrilles()
    state.crystal = true
    Fire("grille", "Open")
    Fire("task_last")
    for chapel = 1, CHAPELS do
        SetTimer((chapel - 1) * WAVE_SECONDS, "Ambush", `warden{chapel}`)
    end
end

local function openTheDome()
    state.dawn = true
    Message("The machines stand still. Look up.")
    for _, class in MONSTERS do
        for _, monster in FindByClass(class) do
            monster:Hold()
        end
    end
    Fire("shutters", "Open")
    Fire("dawn_wind", "TurnOn")
    Fire("ending", "Trigger", nil, DAWN_SECONDS)
end

function OnEntityOutput(entity, output)
    if output ~= "lit" then
        return
    end
    local name = entity:GetName() or ""
    if name == "receiver" then
        openTheGrilles()
    elseif string.match(name, "^last%d$") then
        state.cold -= 1
        if state.cold > 0 then
            Message(SCONCES_LEFT[state.cold])
        end
    end
    -- A flare can pass between the bars, so the crystal may be the last thing to be lit.
    if state.crystal and state.cold == 0 and not state.dawn then
        openTheDome()
    end
end

-- A rocket that was already in the air does not spoil the morning.
function OnEntityDamage(entity, amount)
    return if state.dawn and entity:IsPlayer() then 0 else amount
end

-- The key's wire sends this: "OnTrigger" "!level.Theft".
function OnLevelSignal(signal)
    if signal == "theft" then
        Ambush("bookworm")
    end
end
