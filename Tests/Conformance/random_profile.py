"""A seeded random Anki profile, and the changes that a learner makes to one in Anki."""

import random
from collections.abc import Callable
from pathlib import Path

from anki.collection import Collection
from anki.deck_config_pb2 import UpdateDeckConfigsRequest
from anki.decks import DeckId
from anki.scheduler_pb2 import CustomStudyRequest
from anki_world import TAGS, advance, answer, opened

DECKS: list[str] = ["Words", "Words::Nouns", "Words::Verbs", "Words::Verbs::Strong", "Études"]
TYPES: list[str] = ["Basic", "Basic (and reversed card)", "Basic (optional reversed card)", "Cloze"]
WORDS: list[str] = "dog cat dig hotdog water watering café a-b 50% 猫 犬 x_y".split()
STEPS: list[list[float]] = [[], [1, 10], [10], [0.5, 5, 30], [15, 240], [10, 1440], [1, 10, 1440, 4320]]


def shuffle_preset(preset: dict, rng: random.Random) -> None:
    preset["new"].update(
        perDay=rng.choice([0, 3, 6, 20]),
        delays=rng.choice(STEPS),
        bury=rng.random() < 0.5,
        ints=[rng.randint(1, 3), rng.randint(3, 6), 0],
        initialFactor=rng.choice([2500, 1800, 3000]),
    )
    preset["rev"].update(
        perDay=rng.choice([4, 12, 200]),
        bury=rng.random() < 0.5,
        maxIvl=rng.choice([36500, 36500, 30, 5]),
        ease4=rng.choice([1.3, 1.6]),
        hardFactor=rng.choice([1.2, 0.9]),
        ivlFct=rng.choice([1, 0.8, 1.4]),
    )
    preset["lapse"].update(
        delays=rng.choice(STEPS[:5]),
        leechFails=rng.choice([1, 2, 3, 8]),
        leechAction=rng.randrange(2),
        mult=rng.choice([0, 0.5]),
        minInt=rng.choice([1, 3]),
    )
    preset.update(
        buryInterdayLearning=rng.random() < 0.5,
        desiredRetention=rng.choice([0.8, 0.9, 0.95]),
        newGatherPriority=rng.randrange(6),
        newSortOrder=rng.randrange(5),
        reviewOrder=rng.randrange(13),
        newMix=rng.randrange(3),
        interdayLearningMix=rng.randrange(3),
        easyDaysPercentages=rng.choice([[1] * 7, [1] * 5 + [0, 0], [rng.choice([0, 0.5, 1]) for _ in range(7)]]),
        ignoreRevlogsBeforeDate=rng.choice(["", "", "2031-01-08"]),
    )


def add_note(collection: Collection, rng: random.Random) -> None:
    note = collection.new_note(rng.choice([kind for kind in collection.models.all() if kind["name"] in TYPES]))
    front, back = (" ".join(rng.sample(WORDS, 2)) + f" {rng.randrange(10**6)}" for _ in range(2))
    note.fields = [back] * len(note.fields)
    note.fields[0] = f"{front} {{{{c1::a}}}} {{{{c2::b}}}}" if note.note_type()["type"] else f"<i>{front}</i>"
    note.tags = rng.sample(TAGS, rng.randint(0, 2))
    collection.add_note(note, home_deck(collection, rng))


def home_deck(collection: Collection, rng: random.Random) -> DeckId:
    return rng.choice(collection.decks.all_names_and_ids(skip_empty_default=True, include_filtered=False)).id


def make_profile(path: Path, rng: random.Random) -> None:
    path.parent.mkdir(parents=True)
    with opened(path) as collection:
        collection.set_config("rollover", rng.choice([0, 4, 6]))
        for key, chance in [
            ("fsrs", 0.6),
            ("loadBalancerEnabled", 0.8),
            ("fsrsShortTermWithStepsEnabled", 0.2),
            ("newCardsIgnoreReviewLimit", 0.3),
            ("applyAllParentLimits", 0.3),
        ]:
            collection.set_config(key, rng.random() < chance)
        collection.set_config("collapseTime", rng.choice([1200, 1200, 0, 7200]))
        presets = [collection.decks.add_config(f"Preset {number}") for number in range(3)]
        for preset in presets:
            shuffle_preset(preset, rng)
            collection.decks.update_config(preset)
        for name in DECKS:
            deck = collection.decks.get(collection.decks.id(name))
            collection.decks.set_config_id_for_deck_dict(deck, rng.choice(presets)["id"])
        for _ in range(50):
            add_note(collection, rng)
    for _ in range(7):
        with opened(path) as collection:
            cards = [*collection.find_cards("is:due"), *collection.find_cards("is:new")[:7]]
            for card in rng.sample(cards, min(len(cards), 16)):
                answer(collection, card, rng.choice([1, 3, 3, 4, 4]))
        advance(86400 * rng.choice([1, 1, 2, 4]))


def changes(collection: Collection, rng: random.Random) -> dict[str, Callable[[], object]]:
    """By their names."""
    card = collection.get_card(rng.choice(collection.find_cards("")))
    note, deck = card.note(), collection.decks.get(home_deck(collection, rng))
    kind = collection.models.by_name(TYPES[1])

    def change_preset() -> None:
        preset = collection.decks.config_dict_for_deck_id(deck["id"])
        shuffle_preset(preset, rng)
        collection.decks.update_config(preset)

    def limit_deck() -> None:
        deck[rng.choice(["newLimit", "reviewLimit"])] = rng.choice([None, 2, 9])
        deck[rng.choice(["newLimitToday", "reviewLimitToday"])] = {"limit": 5, "today": collection.sched.today}
        collection.decks.save(deck)

    def study_more() -> None:
        delta = {rng.choice(["new_limit_delta", "review_limit_delta"]): rng.choice([4, 10, -2])}
        collection.sched.custom_study(CustomStudyRequest(deck_id=deck["id"], **delta))

    def filter_cards() -> None:
        filtered = collection.sched.get_or_create_filtered_deck(0)
        filtered.name = rng.choice(["Extra", "Words::Extra"]) + str(rng.randrange(10**6))
        filtered.allow_empty, filtered.config.reschedule = True, rng.random() < 0.7
        term = filtered.config.search_terms[0]
        term.search, term.limit, term.order = (
            rng.choice(["is:review", "deck:Études", "is:new", ""]),
            6,
            # Order 1 is by chance, which no seed could repeat.
            rng.choice([0, 2, 3, 4, 5, 6]),
        )
        del filtered.config.search_terms[1:]
        collection.sched.add_or_update_filtered_deck(filtered)

    def remove_filters() -> None:
        collection.decks.remove([found["id"] for found in collection.decks.all() if found["dyn"]])

    def swap_templates() -> None:
        collection.models.reposition_template(kind, kind["tmpls"][-1], 0)
        collection.models.update_dict(kind)

    def add_or_remove_template() -> None:
        if len(kind["tmpls"]) > 2:
            collection.models.remove_template(kind, rng.choice(kind["tmpls"]))
        else:
            template = collection.models.new_template(f"More {rng.randrange(10**6)}")
            template.update(qfmt=template["name"] + " {{Front}}", afmt="{{Back}}")
            collection.models.add_template(kind, template)
        collection.models.update_dict(kind)

    def swap_fields() -> None:
        collection.models.reposition_field(kind, kind["flds"][-1], 0)
        collection.models.update_dict(kind)

    def reposition() -> None:
        cards = collection.find_cards("is:new card:2")
        collection.sched.reposition_new_cards(cards, 0, 1, randomize=False, shift_existing=True)

    def edit_note() -> None:
        note.fields[-1] += " " + rng.choice(WORDS)
        collection.update_note(note)

    def toggle_fsrs() -> None:
        configs = [entry.config for entry in collection.decks.get_deck_configs_for_update(1).all_config]
        request = UpdateDeckConfigsRequest(target_deck_id=1, configs=configs, fsrs=not collection.get_config("fsrs"))
        collection.decks.update_deck_configs(request)

    named = [
        toggle_fsrs,
        change_preset,
        limit_deck,
        study_more,
        filter_cards,
        remove_filters,
        swap_templates,
        add_or_remove_template,
        swap_fields,
        reposition,
        edit_note,
    ]
    return {change.__name__: change for change in named} | {
        "rename_deck": lambda: collection.decks.rename(deck, deck["name"] + "s" * ("::" in deck["name"])),
        "move_card": lambda: collection.set_deck([card.id], deck["id"]),
        "bury": lambda: collection.sched.bury_cards([card.id]),
        "suspend": lambda: collection.sched.suspend_cards([card.id]),
        "unsuspend": lambda: collection.sched.unsuspend_cards(collection.find_cards("is:suspended")),
        "set_due": lambda: collection.sched.set_due_date([card.id], "0"),
        "add_note": lambda: add_note(collection, rng),
        "delete_note": lambda: collection.remove_notes([note.id]),
    }
