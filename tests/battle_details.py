"""Reading a battle's details as a player does."""


def shown_details(battle):
    return {detail.heading: detail.text for detail in battle.details}
