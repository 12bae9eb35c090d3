"""Names whatever in a Questionnaire the rest of the importer makes no use of."""

from ontovox.authoring.importing.answers import WEIGHTS
from ontovox.authoring.importing.fields import (
    CALCULATED_ELSEWHERE,
    CALCULATING,
    ENABLING,
    Field,
    Notes,
    kind_of,
    value_of,
)

_USED_KEYS = {
    *("id", "linkId", "text", "_text", "type", "item", "code", "definition", "prefix", "_prefix", "extension"),
    *("required", "repeats", "readOnly", "enableWhen", "enableBehavior", "initial"),
    *("answerOption", "answerValueSet", "answerConstraint"),
}
_USED = {
    *(*CALCULATING, CALCULATED_ELSEWHERE, ENABLING, "variable"),
    *("questionnaire-hidden", "questionnaire-unit", "questionnaire-unitOption", "questionnaire-answerRepeats"),
    "questionnaire-optionExclusive",
    *("minValue", "maxValue", "sdc-questionnaire-minQuantity", "sdc-questionnaire-maxQuantity", *WEIGHTS),
}
_LAYOUT = {
    *("questionnaire-itemControl", "questionnaire-choiceOrientation", "questionnaire-displayCategory", "entryFormat"),
    *("questionnaire-optionPrefix", "questionnaire-sliderStepValue", "rendering-style"),
}


def note_leftovers(root: Field, notes: Notes) -> None:
    for each in (root, *root.walk()):
        source = each.source
        holders = [source, *source.get("answerOption", ())]
        found = [own for holder in holders for key in ("extension", "modifierExtension") for own in holder.get(key, ())]
        for extension in found:
            kind = kind_of(extension)
            only_requires = kind == "questionnaire-minOccurs" and value_of(extension) in (0, 1)
            if kind not in _USED | _LAYOUT and not only_requires:
                notes.add(each, f"the extension {kind[:80]} is not used")
        for key in sorted(source.keys() - _USED_KEYS - {"modifierExtension"}) if each.parent else ():
            notes.add(each, f"`{key[:40]}` is not used")
    if not (root.source.get("url") or root.source.get("id")):
        notes.add(root, "it has no url or id, so responses cannot name it; add a `url` under `questionnaire`")
