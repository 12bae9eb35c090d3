import json
from pathlib import Path

import jsonschema
import pytest
import yaml
from building import write_plan

from ontovox.api.loading import bundled_domains, find_plan
from ontovox.authoring.check import check_domain
from ontovox.authoring.schema import plan_schema

MISTAKES = """\
data:
  age: {type: integer, range: [0, 120]}
  cough: {concept: cuogh}
  fever: {concept: fever, lable: a temperature}
  chill: {concept: chill}
  is_ill: {type: boolean}
tasks:
  - {enquiry: history, ask: [age, cough, fevr, is_ill]}
  - {action: one, after: two, say: One.}
  - {action: two, after: one, say: Two.}
  - {action: odd, when: age and cough, say: Odd.}
  - {action: never, when: age > 200, say: Never.}
  - decision: triage
    candidates:
      young: {for: [age < 50]}
      child: {for: [age < 10 and chill]}
      rest: {otherwise: true}
  - {action: ghost, when: triage == "child", say: Boo.}
"""
CONCEPTS = {"cough": None, "fever|temperature": None, "chill|temperature": None}


def test_every_mistake_is_reported_in_one_pass(tmp_path):
    problems = check_domain(write_plan(tmp_path, MISTAKES, CONCEPTS))
    errors = [
        (3, "did you mean 'cough'"),
        (4, "did you mean 'label'"),
        (8, "did you mean 'fever'"),
        (9, "scheduling cycle"),
        (11, "'age' is a number"),
        (12, "'never' can never be reached"),
        (16, "'child' can never be chosen"),
        (16, "'chill' is used but never asked"),
        (18, "'ghost' can never be reached"),
    ]
    assert [error.place.line for error in problems.errors] == [line for line, _ in errors]
    assert [cause for error, (_, cause) in zip(problems.errors, errors, strict=True) if cause not in error.cause] == []
    warnings = " ".join(warning.cause for warning in problems.warnings)
    assert "'temperature' is shared by 'fever' and 'chill'" in warnings
    assert "would read badly" in warnings


def test_exit_status(cli, tmp_path):
    assert cli("check", write_plan(tmp_path, MISTAKES, CONCEPTS)).returncode == 1
    plan = "data: {a: {concept: a}}\ntasks: [{enquiry: e, ask: a}]"
    result = cli("check", write_plan(tmp_path, plan, {"a": "b", "b": "a"}))
    assert (result.returncode, "cycle" in result.stdout) == (0, True)
    assert cli("check", write_plan(tmp_path, "tasks: [")).returncode == 2


@pytest.mark.parametrize("name", bundled_domains())
def test_bundled_domains_are_clean_and_fit_the_schema(name):
    problems = check_domain(name)
    assert [str(problem) for problem in problems.errors + problems.warnings] == []
    jsonschema.validate(yaml.safe_load(find_plan(name).read_text()), plan_schema())


def test_the_published_schema_is_current_and_refuses_a_misspelt_key():
    assert json.loads((Path(__file__).parents[1] / "docs" / "plan.schema.json").read_text()) == plan_schema()
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"tasks": [{"enquiry": "e", "asks": ["a"]}]}, plan_schema())
