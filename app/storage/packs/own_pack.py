"""The player's own pack for a game, where the scenarios that they make up are kept."""

from collections.abc import Mapping

import tomlkit
from tomlkit.exceptions import TOMLKitError

from app.models.base import Refusal, slug
from app.models.game import Game
from app.models.scenario import Scenario
from app.rules.text import numbered
from app.storage.overlay import Files
from app.storage.packs.repository import PackRepository


def pack_id(game: Game) -> str:
    """Return the id of the player's own pack for a game."""
    return f"my-{slug(game.id)}"


def _scenario_key(kept: Mapping[str, Mapping[str, object]], name: str) -> str:
    """Return a key for a scenario. Only one of the very same name is replaced."""
    keys = numbered(f"my-{slug(name) or 'scenario'}", "{}-{}")
    return next(key for key in keys if key not in kept or kept[key].get("name") == name)


def keep_scenario(repository: PackRepository, game: Game, scenario: Scenario) -> Files:
    """Return the file of the player's own pack, with a scenario added.

    Whatever the player has written in it by hand, comments too, stays.
    """
    path = repository.folder / f"{pack_id(game)}.toml"
    try:
        text = (repository.overlay.contents([path])[path] or b"").decode("utf-8-sig")
        document = tomlkit.parse(text)
        document.setdefault("id", pack_id(game))
        document.setdefault("name", f"My {game.name} scenarios")
        document.setdefault("extends", game.id)
        scenarios = document.setdefault("scenarios", tomlkit.table(is_super_table=True))
        entries = scenarios.values() if isinstance(scenarios, dict) else [scenarios]
        if not all(isinstance(entry, dict) for entry in entries):
            raise TOMLKitError("each of its scenarios must be a table")
        entry = scenario.model_dump(mode="json", exclude_defaults=True)
        scenarios[_scenario_key(scenarios, scenario.name)] = entry
    except (TOMLKitError, UnicodeDecodeError) as error:
        raise Refusal(f"The scenario cannot be kept, as “{path}” is damaged: {error}.") from None
    return {path: tomlkit.dumps(document).encode()}
