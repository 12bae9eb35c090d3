"""Saved interviews to write letters from."""

from ontovox.interchange import saved

SAVED_AT = "2026-06-15T09:30:00+00:00"
MARKUP = '"}</style><img src=x onerror="window.ran=1"><script>window.ran=1</script>&amp;'
PARTIES = {
    "patient.name": "Test Patient",
    "patient.born": "1974-03-14",
    "patient.id": "000 000 0000",
    "patient.address": "1 Example Street\nExampleton EX1 1AA",
    "patient.contact": "01632 960000",
    "referrer.name": "Test Referrer",
    "referrer.id": "0000000",
    "referrer.contact": "Example Surgery, 01632 960001",
    "to.name": "The breast clinic",
    "to.address": "Example Hospital",
}
DETAILS = {"side": "left", "size": 20, "duration": 21}
REMARK = "she is on warfarin since a valve replacement and needs an interpreter and hospital transport to attend"


def interview(domain, *replies, **options):
    dialogue = domain.start(**{"pace": "stepwise"} | options)
    for reply in replies:
        dialogue.reply(reply)
    return saved(dialogue) | {"saved_at": SAVED_AT}


def plain(referral):
    known = {"breast_lump": True} | {f"breast_lump.{name}": value for name, value in DETAILS.items()}
    return interview(referral, "52 year old woman with a breast lump", "nothing else", "yes", known=known)


def undecided(referral):
    return interview(referral, "she is 25 and has a breast cyst", "female", "don't know", "no", "stop")


def every_finding(referral):
    findings = {name: True for name, item in referral.model.items.items() if item.type == "boolean"}
    details = {name: DETAILS[item.detail] for name, item in referral.model.items.items() if item.detail_of}
    document = interview(referral, known={"age": 52, "sex": "female"} | findings | details, verify="none")
    return document | {"unread": [{"turn": turn, "words": f"{REMARK}, {REMARK}"} for turn in range(1, 5)]}


def repair(bicycle):
    return interview(bicycle, "road", "9 kg", "it has a worn pad", "nothing else", "no", "yes", "yes")
