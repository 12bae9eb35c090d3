"""Hidden cases for an enquiry line."""

from ontovox.linking import DomainModel
from ontovox.meaning import Facts
from ontovox.plan.model import Enquiry
from ontovox.plan.task_run import COMPLETED


def one_enquiry(model: DomainModel, case: Facts) -> Facts:
    """The caller has one question, and only the details that its goal calls for."""
    assert model.plan.questions
    enquiries = [task for task in model.plan.tasks.values() if isinstance(task, Enquiry)]
    askable = {name for task in enquiries for name in task.asked}
    given = {n: False if n == model.plan.questions.more else value for n, value in case.items() if n in askable}
    states = model.enactor.enact(given, final=True).states
    asked = {name for task in enquiries if states[task.name] is COMPLETED for name in task.asked}
    return {name: value for name, value in given.items() if name in asked}
