"""Builds small Questionnaires, holds their interviews, and works out their responses without Ontovox."""

import json

import ontovox
from ontovox.authoring.importing import import_questionnaire
from ontovox.interchange import export, saved

FHIR = "http://hl7.org/fhir/StructureDefinition/"
SDC = "http://hl7.org/fhir/uv/sdc/StructureDefinition/sdc-questionnaire-"
ORDINAL = FHIR + "ordinalValue"


def question(link_id, type, text=None, **more):
    return {"linkId": link_id, "type": type, "text": text or f"About {link_id}?", **more}


def choice(link_id, *displays, text=None, **more):
    """Each option scores its position. One that starts with "?" has no score."""
    options = [
        {"valueCoding": {"system": "urn:example", "code": f"c{place}", "display": display.lstrip("?")}}
        | ({} if display[0] == "?" else {"extension": [{"url": ORDINAL, "valueDecimal": place}]})
        for place, display in enumerate(displays)
    ]
    return question(link_id, more.pop("type", "choice"), text, answerOption=options, **more)


def expression(kind, text, **more):
    url = FHIR + kind if kind == "variable" else SDC + kind
    return {"url": url, "valueExpression": {"language": "text/fhirpath", "expression": text, **more}}


def calculated(link_id, text, type="decimal", before=()):
    return question(link_id, type, link_id, extension=[*before, expression("calculatedExpression", text)])


def answer_of(link_id):
    return f"%resource.item.where(linkId='{link_id}').answer"


def points(link_id):
    return f"iif({answer_of(link_id)}.empty(), 0, {answer_of(link_id)}.valueCoding.extension('{ORDINAL}').value)"


def imported(folder, *items, name="form", **more):
    form = {"resourceType": "Questionnaire", "status": "active", "url": "urn:example:form", "item": items, **more}
    (folder / f"{name}.json").write_text(json.dumps(form, indent=1))
    result = import_questionnaire(folder / f"{name}.json", folder / f"{name}.yaml", force=True)
    return ontovox.load(result.plan), "\n".join(map(str, result.notes))


def interview(domain, replies, known=None):
    """`replies` are by linkId, and a list is used up in order. Gives the dialogue and the linkIds that were asked."""
    dialogue, asked = domain.start(known=known or {}), []
    replies = {link: list(reply) if isinstance(reply, list) else reply for link, reply in replies.items()}
    while not dialogue.turn.done:
        assert len(dialogue.log) < 300
        if dialogue.turn.move in ("review", "confirm"):
            dialogue.reply("yes")
            continue
        asked.append(domain.model.all_items[dialogue.turn.about[0]].link_id)
        reply = replies.get(asked[-1], "skip")
        dialogue.reply(reply.pop(0) if isinstance(reply, list) else reply)
    return dialogue, asked


def response(dialogue):
    from fhirclient.models.questionnaireresponse import QuestionnaireResponse

    resource = json.loads(export(json.loads(json.dumps(saved(dialogue))), "fhir"))
    QuestionnaireResponse(resource)
    return resource


def walk(holder):
    for item in holder.get("item", ()):
        yield item
        for inner in (item, *item.get("answer", ())):
            yield from walk(inner)


def answers(resource):
    """Each linkId's values, with a coding as its code."""
    found = {}
    for item in walk(resource):
        for answer in item.get("answer", ()):
            value = next(value for key, value in answer.items() if key.startswith("value"))
            found.setdefault(item["linkId"], []).append(value.get("code", value) if "valueCoding" in answer else value)
    return found


def worked_out(form, chosen, patient):
    """The calculated items of a form with no groups, by fhirpathpy alone, from the options that were chosen."""
    from fhirpathpy import evaluate
    from fhirpathpy.models import models

    # The library's own gives nothing for a `valueBoolean`.
    options = {"userInvocationTable": {"toBoolean": {"fn": lambda values: values}}}

    def as_answer(option):
        return {"valueCoding": {"extension": option.get("extension", [])} | option["valueCoding"]}

    items = [{"linkId": link, "answer": [as_answer(option)]} for link, option in chosen.items()]
    resource, found = {"resourceType": "QuestionnaireResponse", "item": items}, {}
    for item in form["item"]:
        context = {"resource": resource, "questionnaire": form, "patient": patient}
        for each in (
            each for each in form.get("extension", []) + item.get("extension", []) if "valueExpression" in each
        ):
            if each["url"].endswith(("variable", "calculatedExpression")):
                values = evaluate(resource, each["valueExpression"]["expression"], context, models["r4"], options)
                context[each["valueExpression"].get("name", "")] = values
                if each["url"].endswith("calculatedExpression") and values and values != [""]:
                    found[item["linkId"]] = values
                    items.append({"linkId": item["linkId"], "answer": [{f"value{item['type'].title()}": values[0]}]})
    return found
