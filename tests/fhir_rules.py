"""The invariants of FHIR R4 that bear on what Ontovox exports, by their keys in the specification."""

UCUM = "http://unitsofmeasure.org"
WITH_OPTIONS = {"choice", "open-choice", "decimal", "integer", "date", "dateTime", "time", "string", "quantity"}


def has(element, prefix):
    return any(key.startswith(prefix) for key in element)


def is_unique(values):
    return len(values := list(values)) == len(set(values))


def items_in(holder):
    for item in holder.get("item", ()):
        yield from (item, *items_in(item))


def question_rules(item):
    kind = item["type"]
    return {
        "que-1": "item" in item if kind == "group" else kind != "display" or "item" not in item,
        "que-3, 6 and 9": kind != "display" or not item.keys() & {"code", "required", "repeats", "readOnly"},
        "que-4": not {"answerOption", "answerValueSet"} <= item.keys(),
        "que-5": kind in WITH_OPTIONS or not item.keys() & {"answerOption", "answerValueSet"},
        "que-7": all("answerBoolean" in rule for rule in item.get("enableWhen", ()) if rule["operator"] == "exists"),
        "que-8 and 11": "initial" not in item or not (kind in ("group", "display") or "answerOption" in item),
        "que-12": len(item.get("enableWhen", ())) < 2 or "enableBehavior" in item,
        "que-13": len(item.get("initial", ())) < 2 or item.get("repeats"),
    }


def resource_rules(resource):
    match resource.get("resourceType"):
        case "Questionnaire":
            return {"que-2": is_unique(item["linkId"] for item in items_in(resource))}
        case "Bundle":
            entries = resource.get("entry", ())
            return {
                "bdl-1": "total" not in resource or resource["type"] in ("searchset", "history"),
                "bdl-3": all(("request" in e) == (resource["type"] in ("batch", "transaction")) for e in entries),
                "bdl-7": is_unique(entry["fullUrl"] for entry in entries if "fullUrl" in entry),
            }
        case "FamilyMemberHistory":
            return {
                "fhs-1": not (has(resource, "age") and has(resource, "born")),
                "fhs-2": has(resource, "age") or "estimatedAge" not in resource,
            }
        case "Observation":
            return {"obs-6": not (has(resource, "value") and "dataAbsentReason" in resource)}
        case "List":
            return {"lst-1": not {"emptyReason", "entry"} <= resource.keys()}
    return {}


def broken_rules(element, name):
    """`name` is the key that holds the element."""
    rules = resource_rules(element)
    if name == "item":
        rules |= question_rules(element) if "type" in element else {"qrs-1": not {"answer", "item"} <= element.keys()}
    if name == "extension":
        rules["ext-1"] = has(element, "value") != ("extension" in element)
    if name.endswith(("Quantity", "Age")) or name in ("low", "high"):
        rules["qty-3"] = "system" in element or "code" not in element
    if name.endswith("Age") and "value" in element:
        rules["age-1"] = element["value"] > 0 and "code" in element and element["system"] == UCUM
    if name.endswith("Range") and {"low", "high"} <= element.keys():
        rules["rng-2"] = element["low"]["value"] <= element["high"]["value"]
    return [key for key, holds in rules.items() if not holds]
