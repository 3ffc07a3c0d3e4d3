"""Which cards a print has."""

from app.models.fighter import Card, Fighter
from app.models.gang import Gang
from app.models.pack.pack import Pack
from app.printing.options import Crew, PrintOptions
from app.rules.fighter import card_content
from app.rules.fighter.card_content import CardContent
from app.rules.games import registry


def fielded(gang: Gang, crew: Crew) -> list[tuple[Fighter, Card]]:
    """Those of the crew that are still in the gang, once each."""
    found = ((gang.find(fighter), card) for fighter, card in dict.fromkeys(crew))
    return [(fighter, fighter.card(card)) for fighter, card in found if fighter]


def selected(gang: Gang, options: PrintOptions, crew: Crew = ()) -> list[CardContent]:
    if options.cards == "none":
        return []
    if options.cards == "crew":
        return [_face(gang, fighter, card) for fighter, card in fielded(gang, crew)]
    fighters = gang.fighters if options.include_dead else gang.roster
    if options.cards == "chosen":
        fighters = tuple(each for each in gang.fighters if each.id in options.chosen)
    found = [
        _face(gang, fighter, card)
        for fighter in fighters
        for card in (fighter.cards if options.every_set else fighter.cards[:1])
    ]
    if options.cards == "changed":
        return [face for face in found if gang.printed.get(face.key) != face.fingerprint]
    return found


def _face(gang: Gang, fighter: Fighter, card: Card) -> CardContent:
    face, state = card_content.content_of(gang, fighter, card), gang.game.state(fighter.state)
    return face._replace(subtitle=f"{face.subtitle} · {state.name}") if state.gone else face


def animal_cards(gang: Gang, pack: Pack) -> list[card_content.CardContent]:

    wild = gang.but(id="", fighters=())
    return [card_content.content_of(wild, animal) for animal in registry.animals(pack)]
