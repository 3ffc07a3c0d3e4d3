"""Which cards a print has."""

from app.models.fighter import Card, Fighter
from app.models.gang import Gang
from app.models.pack import Pack
from app.printing.options import Crew, PrintOptions
from app.rules import faces
from app.rules.faces import Face


def fielded(gang: Gang, crew: Crew) -> list[tuple[Fighter, Card]]:
    """Those of the crew that are still in the gang, once each."""
    found = ((gang.find(fighter), card) for fighter, card in dict.fromkeys(crew))
    return [(fighter, fighter.card(card)) for fighter, card in found if fighter]


def selected(gang: Gang, options: PrintOptions, crew: Crew = ()) -> list[Face]:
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


def _face(gang: Gang, fighter: Fighter, card: Card) -> Face:
    face, state = faces.face(gang, fighter, card), gang.game.state(fighter.state)
    return face._replace(subtitle=f"{face.subtitle} · {state.name}") if state.gone else face


def animal_cards(gang: Gang, pack: Pack) -> list[faces.Face]:
    from app.rules import games

    wild = gang.but(id="", fighters=())
    return [faces.face(wild, animal) for animal in games.animals(pack)]
