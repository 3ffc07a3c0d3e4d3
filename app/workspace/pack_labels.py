"""The players' words for a pack's keys. A key that is not here is shown as it is spelt."""

import re
from dataclasses import dataclass

from app.models.game import Words
from app.rules.packs.editing import get
from app.rules.packs.merging import Raw
from app.rules.packs.schema import KeyShape
from app.rules.text import capital, plural

LABELS = {
    "after": "Comes after",
    "accessories": "Accessories on one weapon",
    "alone": "Takes the whole gang",
    "at_table": "Played in the tracker",
    "bonus": "Add to the roll",
    "by": "Taken by",
    "carried": "The fighter carries it",
    "changes": "Steps better or worse",
    "choose": "Options",
    "closed": "Why nobody may take it",
    "common": "Common items count as rarity",
    "count": "How many",
    "counts": "Numbers to ask for",
    "crews": "Crew selection",
    "do": "What happens",
    "draw": "Drawn at random",
    "equipment": "Buys from",
    "fail": "If it fails",
    "figures": "Figures in the unit",
    "fixed": "Never moved or sold",
    "fixed_picks": "Fixed skills to choose",
    "further": "A second costs so many times",
    "gains": "Gains Subtypes",
    "gear": "Comes with",
    "grants": "Special rules",
    "hidden": "Not offered on its own",
    "hired": "Can be hired",
    "if": "Only if",
    "injury": "Is an injury table",
    "instead": "In its place",
    "is": "All of these hold",
    "lacking": "What to say if too few",
    "least": "At least",
    "led_by": "Only if the Leader is",
    "list": "Equipment list",
    "loses": "Loses Subtypes",
    "means": "Stands for",
    "mends": "Mends injuries to",
    "more_per": "One more for every",
    "most": "At most",
    "names": "Suggested names",
    "needs": "needs",
    "never": "Never has",
    "no_more_than": "No more than those who are",
    "not_on": "Does not fit",
    "number": "And the gang has",
    "on": "Roll",
    "only": "Only for",
    "open": "Open to every gang",
    "optional": "May be declined",
    "optional_picks": "Optional skills to choose",
    "others": "The others are called",
    "pass": "If it passes",
    "pay": "costs",
    "per": "Once for each",
    "pet": "Buys the creature",
    "pick": "Picked by the player",
    "picks": "Skills chosen when hired",
    "points": "Trade Points",
    "primary": "Primary skills",
    "provisional": "Provisional",
    "questions": "Yes-or-no questions",
    "reroll": "Roll again on",
    "secondary": "Secondary skills",
    "sets": "Sets values",
    "skip": "Skip",
    "slots": "Weapon slots",
    "staked": "When it is fought for",
    "stash": "The Stash buys from",
    "stolen": "Taken from the enemy",
    "symbols": "Its dice show pictures",
    "tables": "Rolls on other tables",
    "tag": "Then the gang counts as",
    "tags": "Counts as",
    "text": "Description",
    "times": "How many times",
    "values": "Profile",
    "weapons_stay": "A fighter may not give up a weapon",
    "why_not": "What to say if not",
    "when": "Wait until",
    "who": "Who",
    "with": "Its numbers",
    "worth": "Worth at most",
    "xp": "XP",
    "Advance.on": "Least roll",
    "Deed.when": "Earned when",
    "Effect.dice": "With other dice",
    "Effect.points": "Paid for with",
    "Effect.rarity": "Availability roll",
    "Effect.text": "Call it",
    "Game.buried": "Lost with the dead",
    "Gear.slots": "Slots",
    "Gear.worth": "Worth",
    "GangList.limits": "Its own limits",
    "Leadership.never": "Can never lead",
    "Limit.name": "Name, in the plural",
    "Role.xp": "Starting XP",
    "Row.text": "Result",
    "SkillEntry.action": "Tracker action",
    "SkillEntry.who": "Who may learn it",
    "TableWords.points": "Victory points",
    "Tactics.by": "Behind in",
    "Tactics.picks": "Tactics to pick",
    "TerritoryEntry.do": "With its income",
    "TerritoryEntry.instead": "In place of its income",
    "Words.injury": "Injury",
    "Words.list": "Gang list",
    "Words.stash": "Stash",
}
"""By key or, where one model means something else by it, by "Model.key"."""

USUAL = {
    "Action": ("text", "by", "alone", "do"),
    "Condition": ("is", "number"),
    "GangList": ("text", "budget", "equipment", "names", "limits"),
    "Gear": ("text", "changes"),
    "Injury": ("text", "changes"),
    "Limit": ("least", "most", "more_per"),
    "Option": ("do",),
    "Pack": ("text", "budget"),
    "Role": ("primary", "secondary", "skills", "picks", "gear", "xp"),
    "Row": ("do",),
    "Scenario": ("text", "deployment", "rewards"),
    "Selection": ("pick", "draw"),
    "SkillEntry": ("text",),
    "Step": ("text", "do"),
    "Table": ("name",),
    "TableAction": ("text", "target", "do"),
    "TerritoryEntry": ("text", "income", "do"),
    "WeaponProfile": ("values", "traits"),
}
"""Keys that a form shows even while they are empty. The rest wait under More."""

UNSHOWN = ("id", "extends", "after", "changed_by")

HINTS = {
    "Roles": "The kinds of fighter that a gang list can hire. The card follows the chosen row.",
    "Items": "Everything that a fighter can own. Prices says who sells it.",
    "Weapon profiles": "The lines on a card. Give a weapon’s name again for a second profile.",
    "Prices": "What each equipment list sells. A name that is not known yet becomes a new item.",
    "Gang lists": "What a gang is founded from: where it buys, and the limits that are its alone.",
    "Skills": "To let fighters learn a skill, put it in a skill set, or give it to a role.",
    "Skill sets": "The skills that a role can learn, in the order of the die.",
    "Injuries": "The marks that stay on a card. The rows of a table give them.",
    "Territories": "What a gang can hold, and what it earns by it.",
    "Limits": "How many of a kind any gang may have. A gang list can have its own, or lift one.",
    "Tables": "A roll, and what each result does. A step, an action or another table rolls it.",
    "Actions": "What a fighter can be sent to do between battles, in a step that offers it.",
    "Scenarios": "Who fights, what is asked afterwards, and what it pays.",
    "Sequences": "The pages of each wizard. Skip or edit a step here, and move it under More.",
}
"""What each section is for."""

FIELD_NOTES = {
    "Injury.grants": (
        "When the injury is taken, {attacker} becomes the name of the model that did it, "
        "{enemy} the name of its gang, and {enemy_list} that gang’s list."
    ),
}
"""What is written under a field, by "Model.key"."""

HEADS = {"Row": ("on", "text"), "Step": ("name", "skip"), "Option": ("name", "pay")}
"""The keys on the first line of a list's entry."""

NOUNS = {"Row": "row", "Step": "step", "WeaponProfile": "profile"}


@dataclass(frozen=True)
class EffectPhrase:
    """One effect: its line in the menu, and the words that begin it in a form."""

    menu: str
    lead: str
    head: tuple[str, ...] = ()
    usual: tuple[str, ...] = ()
    more: tuple[str, ...] = ()


PHRASES = {
    "gain": EffectPhrase("Gain money or the like", "Gain", ("amount",), more=("stolen",)),
    "lose": EffectPhrase("Lose money or the like", "Lose", ("amount",)),
    "add_item": EffectPhrase("Get an item", "Get the item", more=("carried",)),
    "add_fighter": EffectPhrase("A free recruit joins", "A recruit joins", more=("gear", "do")),
    "fighters": EffectPhrase(
        "For some fighters…", "For", usual=("who", "do"), more=("count", "optional")
    ),
    "xp": EffectPhrase("A fighter gains XP", "Gain XP"),
    "improve": EffectPhrase("A characteristic gets better", "Improve", ("amount",)),
    "worsen": EffectPhrase("A characteristic gets worse", "Worsen", ("amount",)),
    "state": EffectPhrase("A fighter is hurt, captured, dead…", "Become", more=("amount",)),
    "add": EffectPhrase("A fighter gets a skill or injury", "Get"),
    "remove": EffectPhrase("A fighter loses an item or injury", "Lose"),
    "roll": EffectPhrase("Roll on a table", "Roll on", more=("reroll", "dice")),
    "test": EffectPhrase(
        "Roll dice to pass or fail", "Roll", ("needs",), ("pass", "fail"), ("bonus",)
    ),
    "check": EffectPhrase("Test a characteristic", "Test", usual=("pass", "fail")),
    "choose": EffectPhrase(
        "The player chooses", "Choose one", usual=("choose",), more=("optional",)
    ),
    "gangs": EffectPhrase("For every gang in the battle…", "For", usual=("do",)),
    "shop": EffectPhrase(
        "Hire, buy, sell or take items",
        "Open a page to",
        more=("list", "count", "worth", "rarity", "common", "bonus", "points", "who"),
    ),
    "actions": EffectPhrase("Offer actions", "Offer the actions"),
    "remind": EffectPhrase("Show a reminder", "Remind", more=("when", "tag")),
    "call": EffectPhrase("Play a built-in rule", "Play the built-in rule", usual=("with",)),
}


def spoken(key: str) -> str:
    """Return a key as words, such as “Starting XP” for starting_xp."""
    words = ["XP" if word == "xp" else word for word in re.split("[-_]", key)]
    return capital(" ".join(words))


def own_word(raw: Raw, key: str) -> str:
    """Return the game's word for something. It is empty if the game has no such thing."""
    return str(get(raw, ("game", "words", key), getattr(Words(), key)))


def in_game(raw: Raw, text: str) -> str:
    """Return a label of ours in the game's own words. Never for a text with a player's name."""

    def swap(found: re.Match[str]) -> str:
        ours = found[0]
        key = ours.lower()
        own = plural(own_word(raw, "gang")) if key == "gangs" else own_word(raw, key)
        if ours[0].isupper():
            own = capital(own)
        return own or ours

    text = re.sub(r"(?i)\b(gangs?|fighters?|stash|territories)\b", swap, text)
    return re.sub(r"\b([Aa]) (?=[aeio])", r"\1n ", text)


def label(raw: Raw, shape: KeyShape) -> str:
    """Return the label of a key's field."""
    usual = LABELS.get(f"{shape.owner}.{shape.key}") or LABELS.get(shape.key) or spoken(shape.key)
    return in_game(raw, usual)


def field_note(raw: Raw, shape: KeyShape) -> str:
    """Return what is written under a field. Most have nothing."""
    return in_game(raw, FIELD_NOTES.get(f"{shape.owner}.{shape.key}", ""))


def phrase(verb: str) -> EffectPhrase:
    """Return the words for an effect."""
    return PHRASES.get(verb) or EffectPhrase(spoken(verb), spoken(verb))
