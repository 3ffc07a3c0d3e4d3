"""The steps that change a saved battle."""

from typing import Any

_KINDS_BY_HEADING = {
    "Campaign": "campaign",
    "Crew": "crew",
    "Deployment": "deployment",
    "Stake": "stake",
}


def summaries_to_happenings(battle: dict[str, Any]) -> None:
    """Keep each line of a side's summary as news, word for word."""
    for side in battle.get("sides", []):
        lines = side.pop("summary", [])
        side["happenings"] = [{"kind": "news", "text": line} for line in lines]


def count_captives_as_deeds(battle: dict[str, Any]) -> None:
    """Take Captivater's XP off its bonus, since the captive itself now earns it."""
    members = [member for side in battle.get("sides", []) for member in side.get("members", [])]
    captors = [member.get("out_by") for member in members if member.get("captured")]
    for member in members:
        captives = min(captors.count(member["id"]), member.get("bonus_xp", 0))
        if captives > 0 and "has-captivater" in member.get("tags", []):
            member["bonus_xp"] -= captives
            if member.get("credited"):
                member["credited"]["captive"] = captives


def give_details_kinds(battle: dict[str, Any]) -> None:
    """Turn the map from heading to text into a list, in which each detail has a kind."""
    battle["details"] = [
        {"kind": _KINDS_BY_HEADING.get(heading, "note"), "heading": heading, "text": text}
        for heading, text in battle.get("details", {}).items()
    ]
