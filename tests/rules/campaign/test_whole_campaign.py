from collections import Counter
from pathlib import Path
from random import Random

from app.rules.campaign import cycles, ending, enduring, standings, territory_pool
from app.rules.fighter import totals
from app.rules.gang import legality
from app.storage import documents
from tests.club import HOUSES, Club, casualties, crew

# By phase: the credits that a win can pay, and a loss or a draw.
REWARDS = {
    "occupation": ({20, 30, 40, 50, 60}, {10, 20, 30}),
    "takeover": (set(range(20, 121, 10)), set(range(10, 61, 10))),
}


def audit(club):
    gangs = [club[each.id] for each in club.campaign.players]
    places = Counter(each.id for gang in gangs for each in gang.territories)
    places.update(each.id for each in territory_pool.pool(club.board))
    assert set(places.values()) == {1}
    # Four Settlements, four rolled to start with, and a pool of three for each player.
    assert len(places) == 4 + 4 + 12
    for gang in gangs:
        assert gang.money == sum(each.counters.get("credits", 0) for each in gang.history)


def play_cycle(club, random, tally):
    phase = club.campaign.phase_of(club.campaign.cycle)
    while waiting := cycles.challengers(club.board):
        own = waiting[0].id
        if club.campaign.cycle > 1:
            assert totals.rating(club[own]) == min(totals.rating(club[it.id]) for it in waiting)
        rival = random.choice([it.id for it in club.campaign.players if it.id != own])
        theirs = [each for each in club[rival].territories if each.source != "settlement"]
        stakes = theirs if phase == "takeover" else territory_pool.pool(club.board)
        stake = random.choice(stakes) if stakes else None
        winner = random.choice([own, own, rival, ""])
        battle = club.fight(
            own, rival, winner, stake.id if stake else "nothing", casualties(random)
        )
        audit(club)
        if stake and winner:
            assert stake.id in club.held(winner)
        for gang in (own, rival):
            tally[gang, "battles"] += 1
            tally[gang, "wins"] += gang == winner
            entry = next(
                it
                for it in club[gang].history
                if (it.battle, it.sequence) == (battle, "post-battle")
            )
            reward = next(
                it
                for it in entry.lines
                if it.startswith(("Victory: Credits", "Loss or draw: Credits"))
            )
            assert int(reward.rpartition("+")[2]) in REWARDS[phase][gang != winner]


def test_four_gangs_play_seven_cycles_and_found_the_next_generation(shelf, pack):
    random, tally = Random(8), Counter()
    gangs = [crew(pack, house, name, 7) for name, house in HOUSES.items()]
    club, phases = Club(shelf, "necromunda-2026", gangs=gangs, seed=8), []
    while club.campaign.phase:
        phases.append(club.campaign.phase.name)
        play_cycle(club, random, tally)
        club.do(cycles.end_cycle)
        for player in club.campaign.players:
            owed = cycles.due(club.board, player)
            assert owed == ["post-cycle", "downtime"][: 2 if len(phases) == 3 else 1]
            for sequence in owed:
                club.play(sequence, player.id)
                audit(club)
    assert phases == ["Occupation"] * 3 + ["Downtime"] + ["Takeover"] * 3
    assert len(club.campaign.battles) == 6 * 4
    for row in standings.standings(club.board):
        assert row.figures["battles"] == tally[row.player.id, "battles"]
        assert row.figures["wins"] == tally[row.player.id, "wins"]

    awards = {race.id: [it.id for it in race.winners] for race in standings.races(club.board)}
    gangs = [club[each.id] for each in club.campaign.players]
    for triumph, score in {
        "dominator": lambda gang: len(gang.territories),
        "slaughterer": lambda gang: gang.counters["takedowns"],
        "creditor": totals.wealth,
        "warmonger": lambda gang: tally[gang.id, "battles"],
        "powerbroker": lambda gang: gang.counters["reputation"],
    }.items():
        best = max((score(gang), totals.wealth(gang)) for gang in gangs)
        assert awards[triumph] == [it.id for it in gangs if (score(it), totals.wealth(it)) == best]
    club.do(ending.wrap_up, awards, [gang.id for gang in gangs])
    audit(club)
    path = Path("Sump Road.json")
    assert documents.decode(documents.encode(club.campaign, path), path) == club.campaign

    old = club[awards["creditor"][0]]
    leader, *others = enduring.may_lead(old, pack)
    heir = enduring.found(
        old,
        pack,
        "The heirs",
        leader.id,
        budget=1000,
        random=random,
        triumph="creditor",
        rehired=[each.id for each in others[:3]],
    )
    assert heir.money == 1100 - sum(map(totals.cost, (leader, *others[:3])))
    assert [each.name for each in legality.leaders(heir, pack)] == [leader.name]
    assert [each.xp for each in heir.fighters] == [each.xp for each in (leader, *others[:3])]
    next_one = Club(shelf, "necromunda-2026", gangs=[heir])
    assert next_one[heir.id].budget == 1100
