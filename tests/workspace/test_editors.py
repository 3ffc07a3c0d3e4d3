"""The editors of a gang, a battle, a campaign and a pack."""

from random import Random

from app.models.operations import Buy
from app.rules.battle import lineup, rounds
from app.rules.campaign import members
from app.rules.gang import trade
from app.workspace.battle_editor import BattleEditor
from app.workspace.campaign_editor import CampaignEditor
from app.workspace.gang_editor import GangEditor
from app.workspace.pack_editor import PackEditor
from tests.playing import AT, DATE


def test_a_purchase_is_paid_for_and_saved(workspace, kings, on_disk):
    editor = GangEditor(workspace, kings)
    shop = trade.own_shops(editor.gang, editor.pack, editor.gang.fighter("bront"))[0]
    editor.do(Buy(id="new-gun", item="stub-gun", shop=shop, fighter="bront"))
    saved = on_disk().gang(kings)
    assert saved.money == 280 - 5
    assert "new-gun" in [item.id for item in saved.fighter("bront").items]


def test_a_battle_begins_and_can_be_taken_back(workspace, kings, roses, on_disk):
    battle = lineup.new_battle("clash", DATE, workspace.find_gangs([kings, roses]))
    workspace.commit("Start a battle", [battle])
    BattleEditor(workspace, "clash").play(rounds.begin)
    assert on_disk().battle("clash").round == 1
    workspace.undo()
    assert on_disk().battle("clash").round == 0


def test_a_guest_joins_a_campaign_only_once(workspace, pack, on_disk, told):
    campaign = members.new_campaign("The Sump", (pack.id,), pack, 1000, AT)
    workspace.commit("Start a campaign", [campaign])
    editor = CampaignEditor(workspace, campaign.id)
    for _ in range(2):
        editor.change(
            "Add a guest", lambda state: members.add_guest(state, "Rats", pack, Random(1))
        )
    assert [player.name for player in on_disk().campaign(campaign.id).players] == ["Rats"]
    assert told == ["The Sump has a Rats already."]


def test_a_change_to_a_built_in_pack_goes_into_the_players_own(workspace, pack, kings, on_disk):
    PackEditor(workspace, pack.id).put(("budget",), 1200)
    assert workspace.pack(on_disk().gang(kings)).budget == 1200
    assert workspace.packs.load(pack.id).budget == 1000
    [file] = workspace.library.packs_folder.glob("*.toml")
    assert "budget = 1200" in file.read_text(encoding="utf-8")
    workspace.undo()
    assert not file.exists()
    assert on_disk().gang(kings).packs == ()
