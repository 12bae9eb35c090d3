"""The JSON Schema of plan files, by which editors complete and check them. Its keys are the readers' own."""

from collections.abc import Iterable
from typing import Any

from ontovox.meaning import Pace, Severity
from ontovox.plan import alarms, detail_reader, item_reader, lookup_reader, reader, scales, task_reader, tuning
from ontovox.plan.forms import formulas, outline
from ontovox.plan.genes import reader as gene_reader
from ontovox.plan.genes.model import NormalCurve, Penetrance
from ontovox.plan.items import ItemType, Take
from ontovox.plan.model import Choose, Stance
from ontovox.readers import NAMES as READERS

Schema = dict[str, Any]

_TEXT: Schema = {"type": "string"}
_SCALAR: Schema = {"type": ["string", "number", "boolean"]}
_NUMBER: Schema = {"type": "number"}
_FLAG: Schema = {"type": "boolean"}
_COUNT: Schema = {"type": "integer", "minimum": 0}


def _ref(name: str) -> Schema:
    return {"$ref": f"#/definitions/{name}"}


def _one_or_many(schema: Schema) -> Schema:
    return {"anyOf": [schema, {"type": "array", "items": schema}]}


def _mapping(schema: Schema) -> Schema:
    return {"type": "object", "additionalProperties": schema}


def _fixed(keys: Iterable[str], required: Iterable[str] = (), **own: tuple[Schema, str]) -> Schema:
    properties = {}
    for key in keys:
        schema, description = own.get(key) or _KEYS[key]
        properties[key] = {"description": description} | ({"allOf": [schema]} if "$ref" in schema else schema)
    return {"type": "object", "properties": properties, "additionalProperties": False, "required": list(required)}


_TEXTS = _one_or_many(_SCALAR)
_KEYS: dict[str, tuple[Schema, str]] = {
    "name": (_TEXT, "The domain's name. Default: the file's."),
    "title": (_TEXT, "A title for pages and summaries."),
    "pace": ({"enum": list(map(str, Pace))}, "`brief` asks as few questions as it can. Default: stepwise."),
    "invitation": (_TEXT, "The question with which a brief interview opens."),
    "greeting": (_TEXT, "Said before the first question."),
    "subject": (_TEXT, 'Who the questions are about, such as "the patient". Default: "you".'),
    "everyday_words": (
        {"type": "boolean"},
        "Whether patients' everyday words are heard. By default, if it is medical.",
    ),
    "pronouns": ({"enum": ["subject", "object"]}, "Whom a pronoun prefers in the clause before."),
    "expansion": (_ref("expansion"), "How far the vocabulary grows from the plan's concepts."),
    "tuning": (_mapping(_ref("setting")), "Settings for single questions, as `ontovox tune` writes them."),
    "ontology": (_TEXTS, "Ontology files, beside the plan."),
    "places": (_TEXTS, "Concepts whose descendants say where a finding is."),
    "background": (_TEXTS, "Concepts whose descendants may accompany a finding without changing it."),
    "follow": (_TEXTS, 'Relations, such as "part of", that guide which question comes next.'),
    "readers": (_one_or_many({"enum": list(READERS)}), "Further readers, for words that the patterns leave unread."),
    "added_items": (
        _TEXTS,
        "Items and tasks added since policies were learned, oldest first. Those policies still fit.",
    ),
    "concepts": (_mapping(_ref("concept")), "Concepts and synonyms to add to the ontology."),
    "pronunciations": (_mapping(_TEXTS), "For a word, its CMU phones, such as K AE T, or a list of ways to say it."),
    "examples": (_TEXTS, "Text files of typical replies, one on a line, which guide the neural recogniser."),
    "data": (_mapping(_ref("item")), "The data items."),
    "details": (_mapping(_ref("detail")), "Numbers and choices that describe findings, such as side and size."),
    "optional_for": (_TEXTS, "Findings for which it is taken if volunteered, and never asked."),
    "tables": (_mapping(_ref("table")), "Score tables, which conditions call like functions."),
    "genes": (_mapping(_ref("gene")), "Single-gene models. Items derive NAME.carrier, NAME.risk or NAME.usual_risk."),
    "condition": (_TEXT, "What the risk is of, in words for the user."),
    "population": (_TEXT, "Whom the subject is compared with, in words for the user."),
    "frequency": (_NUMBER, "The allele's frequency."),
    "inheritance": ({"enum": list(gene_reader.COPIES_NEEDED)}, "Whether one copy makes someone susceptible, or two."),
    "penetrance": (_ref("penetrance"), "For each sex that can be affected, the chance of it by age."),
    **dict.fromkeys(("female", "male"), (_ref("curves"), "The curves of that sex.")),
    **dict.fromkeys(Penetrance._fields, (_ref("curve"), "A normal curve, or a chance for each of some ages.")),
    "lifetime": (_NUMBER, "The chance of ever being affected."),
    "mean": (_NUMBER, "The mean age at onset."),
    "deviation": (_NUMBER, "The standard deviation of the age at onset."),
    "family": (_TEXT, "The collection of relatives who may be affected."),
    "unaffected": (_TEXT, "The collection of relatives who are not."),
    "affected": (_ref("affected"), "Which of the family count as affected."),
    "in": (_TEXT, "The list of each member's that `when` and `onset` are of."),
    "onset": (_TEXT, "The item that holds the age at onset."),
    "no_figure": ({"type": "array", "items": _ref("exclusion")}, "When the model does not apply, and why."),
    "note": (_TEXT, "What explains it in a summary. A derived number with a note is not told with the outcome."),
    "cite": (_TEXTS, "The only sources that the user is told. Default: all."),
    "tasks": ({"type": "array", "items": _ref("task")}, "Plans, enquiries, decisions and actions."),
    "lookups": (_mapping(_ref("lookup")), "Tables of named rows, which actions look up and list."),
    "routes": (_ref("routes"), "Links between rows, for distances, directions and the nearest row."),
    "questions": (_ref("questions"), "Makes the plan an enquiry line, where questions set the goal."),
    "file": (_TEXT, "A CSV file beside the plan."),
    "kinds": (_mapping(_TEXT), "For each column whose cells are concepts, the concept that they are kinds of."),
    "column": (_TEXT, "The column that gives the values. Default: name."),
    "look_up": (_TEXT, "The item that names a row. {column} quotes its cells."),
    "list": (_TEXT, "An item that names a row. {names} and {count} tell the rows that fit."),
    "origin": (_TEXT, "The item that names where a route starts."),
    "destination": (_TEXT, "The item that names where a route ends."),
    "nearest": (_TEXT, "The yes/no item that asks for the nearest destination."),
    "goal": (_TEXT, "The choice item that a question sets."),
    "keep": (_TEXTS, "Items that last from one question to the next."),
    "hints": (_mapping(_TEXTS), "For each goal, words that suggest it where none is named."),
    "about": (_mapping(_TEXTS), "For an item, the goals that hints may mean beside it; the first is the default."),
    "markers": (_mapping(_TEXTS), 'For an item, words such as "from" that give it the next name.'),
    "harmless": (_TEXTS, "Further words that do not change a question."),
    "distance": (_COUNT, "The most is-a links, up or down."),
    "ic_distance": (_NUMBER, "The greatest difference in information content, from 0 to 1."),
    "ic_measure": ({"enum": ["seco", "links"]}, "How information content is measured."),
    "is_a": (_TEXTS, "Its parents."),
    "is_not_a": (_TEXTS, "Concepts above it in the ontology that, for this plan, it is not a kind of."),
    "synonyms": ({"anyOf": [_TEXTS, _mapping(_TEXTS)]}, "Other names; for a choice, a list for each value."),
    "definition": (_TEXT, 'The answer to "what is that?".'),
    "type": ({"enum": list(map(str, ItemType))}, "Not needed with `concept`, `members` or `derive`."),
    "label": (_TEXT, "What prompts call it."),
    "question": (_TEXT, "The prompt, in place of one made from the label."),
    "stem": (_TEXT, "Words that lead into the question, said once for a run of items that share them."),
    "critical": (_FLAG, "Always confirm it under adaptive verification."),
    "open": (_FLAG, "A choice keeps unlisted values. A text is kept whole, and also read for every other item."),
    "external": (_FLAG, "A program gives it, so no enquiry need ask."),
    "every_days": (_COUNT, "How often a caller is expected; after that they are overdue."),
    "default": (_SCALAR, "What conditions take an external item to be when it is not given."),
    "history": ({"anyOf": [_TEXT, _ref("history")]}, "Take its value from the caller's earlier dialogues."),
    "take": ({"enum": list(map(str, Take))}, "Default: latest."),
    "last": (_COUNT, "How many readings a mean covers. Default: 5."),
    "identifies": (_TEXT, "The item that says whose PIN this is."),
    "decimals": ({"type": "integer", "minimum": 0}, "The decimal places of a value converted from another unit."),
    "unit_from": (_TEXT, "The item that holds the caller's usual unit."),
    "over": (_TEXT, 'The item that follows this one in "160 over 86".'),
    "target": (_ref("target"), "What readings are plotted against."),
    "from": (_SCALAR, "The lowest value that is on target."),
    "under": (_SCALAR, "The value that readings should be below."),
    "code": (_TEXT, "A LOINC code, for FHIR Observations."),
    "alert": (_TEXT, "The text of an alert for a clinician. {name} quotes a value."),
    "concept": (_TEXT, "A label, CURIE or IRI."),
    "denial": (_TEXT, 'How to put a no, where "no" and the label would read badly.'),
    "of": (_TEXT, "The finding that this one is a feature of."),
    "opposite": (_TEXTS, "Concepts that hold exactly when this does not."),
    "ruled_out_by": (_TEXTS, "Concepts that answer this question with no."),
    "grammar": (_TEXT, "A JSGF or SRGS file for the answer."),
    "cues": (_TEXT, "A JSGF or SRGS file of the ways in which it is volunteered."),
    "range": (
        {"type": "array", "minItems": 2, "maxItems": 2},
        "[lowest, highest]; for a date, either may be today",
    ),
    "length": (_one_or_many(_COUNT), "How many digits, or [fewest, most]."),
    "unit": (_TEXT, "The unit that the value is stored in."),
    "units": (
        {"anyOf": [_mapping(_NUMBER), _TEXTS]},
        "Other units, each as a multiple of `unit`. A quantity lists their names.",
    ),
    "values": (_ref("values"), "The values, perhaps each with a concept, or with a score and a code."),
    "scales": (_mapping(_ref("values")), "Named lists of values, which items share."),
    "scale": (_TEXT, "The scale that gives its values."),
    "score": (_NUMBER, "What the value adds to score(...)."),
    "system": (_TEXT, "The code system of this value, and of those after it."),
    "display": (_SCALAR, "What its coding calls it, if not the value's own words."),
    "questionnaire": (_ref("outline"), "The FHIR Questionnaire that responses follow."),
    **{key: (_SCALAR, f"The Questionnaire's {key}.") for key in ("url", "version", "id")},
    "weights": (_TEXT, "The extension that holds a score. Default: ordinalValue."),
    "fhir": (_TEXT, "Parts of the original, as JSON, which expressions read through %questionnaire."),
    "items": ({"type": "array", "items": {"anyOf": [_TEXT, _ref("entry")]}}, "In order. Any others come last."),
    "item": (_TEXT, "The data item."),
    "text": ({"type": ["string", "null"]}, "Its text, if not the item's question."),
    "options": ({"enum": list(outline.OPTION_TYPES)}, "The type of the options that have no code."),
    "fhirpath": (_TEXT, "A FHIRPath expression over the response."),
    "gives": ({"enum": list(formulas.RESULTS)}, "The type of its value. Default: number."),
    "reads": (_TEXTS, "The items that `fhirpath` sees. It is unknown while any of them is."),
    "variables": (_mapping({"anyOf": [_TEXT, _ref("variable")]}), "What `fhirpath` calls %name, in order."),
    "link_id": (_SCALAR, "Its linkId in a FHIR Questionnaire."),
    "members": (_mapping(_ref("item")), "The items asked of each member."),
    "more": (_TEXT, 'The closing "anyone else?".'),
    "rest_of": (_TEXT, "The family whose other, unaffected relatives these are."),
    "required": (_FLAG, "Every member has at least one of these; in `questionnaire`, it needs an answer."),
    "impossible": ({"type": "array", "items": _ref("impossible")}, "Values or members to query."),
    "derive": (_SCALAR, "An expression over other items."),
    "after": (_TEXTS, "Tasks that must finish first."),
    "when": (_SCALAR, "A condition that must not be false."),
    "wait": (_SCALAR, "A condition to wait for."),
    "trigger": (_SCALAR, "An event or condition that starts the task at once."),
    "optional": (_FLAG, "Its plan may finish without it."),
    "include": (_TEXT, "A plan file, beside this one or bundled, whose data and tasks go here."),
    "listen_for": (_mapping(_ref("alarm")), "Emergencies, and other things that are listened for at every turn."),
    "handover": ({"anyOf": [_TEXT, _ref("handover")]}, "What is said when the user asks to speak to someone."),
    "contacts": (_mapping(_SCALAR), "Whom to call. `listen_for` and `handover` quote them as {name}."),
    "signs": (_one_or_many(_TEXTS), "Concepts joined by + (near) or > (then). In a list of signs, all must hold."),
    "alone": (_TEXTS, "Signs that count when a clause says nothing else."),
    "at": (_TEXT, "The only question at which `alone` counts."),
    "unless": (_TEXTS, "Signs that cancel it within their clause."),
    "severity": ({"enum": list(map(str, Severity))}, "How soon somebody should see the alert."),
    "pause": (_FLAG, "Ask nothing more until the user says to carry on."),
    "records": (_TEXT, "A yes/no item that it answers with yes."),
    "like": (_TEXTS, "Sentences that tell of it in other words, for the reader similar."),
    "unlike": (_TEXTS, "Harmless sentences on the same topic, for the reader similar."),
    "spoken": (_TEXTS, "Sentences that raise it, for speech grammars."),
    "repeat": ({"anyOf": [_COUNT, _ref("cycle")]}, "Run it again."),
    "abort": (_SCALAR, "A condition that discards the plan and what follows it."),
    "terminate": (_SCALAR, "A condition that completes the plan early."),
    "until": (_SCALAR, "A condition that ends the cycle."),
    "at_most": (_COUNT, "The most rounds."),
    "times": (_COUNT, "The number of rounds."),
    "ask": (_TEXTS, "The items to ask, in order."),
    "optional_data": (_TEXTS, "Items taken if volunteered, and never asked."),
    "candidates": (_mapping(_ref("candidate")), "In order of priority."),
    "choose": ({"enum": list(map(str, Choose))}, "The first recommended, the best supported, or all recommended."),
    "say": (_TEXT, "What to say. {name} quotes a value."),
    "threshold": (_NUMBER, "The net support that recommends it. Default: any above zero."),
    "because": (_TEXT, "The reason, in words for the user."),
    "source": (_TEXT, "Where the rule comes from."),
    "weight": (_NUMBER, "Default: 1."),
    "by": (_TEXTS, "The columns, in the order of a call's arguments."),
    "rows": ({"type": "array", "items": {"type": "object", "required": ["score"]}}, "The first that fits counts."),
    **{str(stance): (_one_or_many(_ref("argument")), f"Arguments: {stance}.") for stance in Stance},
    **dict.fromkeys(task_reader.KIND_KEYS, (_TEXT, "The task's name.")),
}


def plan_schema() -> Schema:
    tasks = [_fixed((kind, *task_reader.COMMON_KEYS, *keys), [kind]) for kind, keys in task_reader.KIND_KEYS.items()]
    own_item_keys = {
        "otherwise": (_TEXT, "The value for any other kind of `concept`."),
        "from": (_TEXT, "The look-up table that gives the values."),
    }
    rows = ({"type": "array", "items": {"type": "object"}}, "The rows, in place of a `file`.")
    hints = (_one_or_many(_TEXTS), "Weaker signs, which `unless` cancels from anywhere in the reply.")
    definitions = {
        "gene": _fixed(gene_reader.GENE_KEYS, gene_reader.REQUIRED_KEYS, until=(_COUNT, "The age that risk runs to.")),
        "penetrance": _fixed(("female", "male")),
        "curves": _fixed(Penetrance._fields, Penetrance._fields),
        "curve": {"anyOf": [_fixed(NormalCurve._fields, NormalCurve._fields), _mapping(_NUMBER)]},
        "affected": _fixed(gene_reader.AFFECTED_KEYS, ("when", "onset"), when=(_SCALAR, "What makes one affected.")),
        "exclusion": _fixed(
            gene_reader.EXCLUSION_KEYS, gene_reader.EXCLUSION_KEYS, when=(_SCALAR, "No figure unless this is false.")
        ),
        "lookup": _fixed(lookup_reader.SHEET_KEYS, rows=rows),
        "routes": _fixed(
            lookup_reader.ROUTE_KEYS, ("origin", "destination", "unit"), rows=rows, unit=(_TEXT, "The distances' unit.")
        ),
        "questions": _fixed(lookup_reader.QUESTION_KEYS, ["goal"], more=(_TEXT, 'The item behind "anything else?".')),
        "alarm": _fixed(
            alarms.ALARM_KEYS, hints=hints, ontology=(_TEXT, "The file that has its concepts. Default: the plan's.")
        ),
        "handover": _fixed(alarms.HANDOVER_KEYS, ["say"]),
        "expansion": _fixed(reader.LIMIT_KEYS),
        "setting": _fixed(
            tuning.Setting._fields,
            tolerance=({"enum": [1, 2, 3, 4]}, "The question's tolerance. Default: 4."),
            also=(_TEXTS, "The other items that it listens for. Default: all."),
            related=(_TEXTS, "The items whose wider and narrower terms it listens for. Default: all that it does."),
            words=(_TEXTS, "The only words in which it listens for other findings, places and qualities."),
        ),
        "values": {"anyOf": [_TEXTS, _mapping({"anyOf": [_TEXT, {"type": "null"}, _ref("option")]})]},
        "outline": _fixed(outline.OUTLINE_KEYS),
        "entry": _fixed(
            outline.ENTRY_KEYS,
            type=({"enum": list(outline.FHIR_TYPES)}, "Its FHIR type, if not the usual one."),
            unit=(_TEXT, "Its UCUM code."),
        ),
        "variable": _fixed(formulas.VARIABLE_KEYS, ["fhirpath"], at=(_SCALAR, "The linkId that its paths start from.")),
        "option": _fixed(scales.OPTION_KEYS, code=(_SCALAR, "The value's code in its `system`.")),
        "concept": _fixed(reader.CONCEPT_KEYS),
        "item": _fixed(item_reader.ITEM_KEYS, (), **own_item_keys),
        "detail": _fixed(detail_reader.DETAIL_KEYS, (), **{"for": (_TEXTS, "The findings that have it.")}),
        "history": _fixed(item_reader.HISTORY_KEYS, ["of"], of=(_TEXT, "The item whose earlier values are used.")),
        "target": _fixed(item_reader.TARGET_KEYS),
        "impossible": _fixed(("when", "say"), ("when", "say")),
        "table": _fixed(("by", "rows", "otherwise"), ("by", "rows"), otherwise=(_NUMBER, "The score if no row fits.")),
        "task": {"oneOf": tasks},
        "cycle": _fixed(task_reader.CYCLE_KEYS),
        "candidate": _fixed(task_reader.CANDIDATE_KEYS, otherwise=(_FLAG, "Chosen when no other is.")),
        "argument": {"anyOf": [_TEXT, _fixed(task_reader.ARGUMENT_KEYS, ["when"])]},
    }
    header = {"$schema": "http://json-schema.org/draft-07/schema#", "title": "Ontovox plan"}
    top = _fixed(reader.PLAN_KEYS, include=(_TEXTS, "Plan files, beside this one or bundled, that add to it."))
    purpose = {"anyOf": [{"required": [key]} for key in ("tasks", "include", *reader.TASKLESS_KEYS)]}
    return header | top | purpose | {"definitions": definitions}
