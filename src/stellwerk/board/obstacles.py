"""What keeps a task from starting: a fault that a person must mend, or a brake that will lift."""

from sqlalchemy import Connection

from stellwerk.base.agents import Agent
from stellwerk.base.errors import FileError, UsageError, suggest
from stellwerk.board.records import Task
from stellwerk.board.spec import Spec, file_name
from stellwerk.brakes.breakers import KeyBreaker
from stellwerk.brakes.budget import Amount, Budget, OverBudget
from stellwerk.brakes.instance import Instance


def agent_for(instance: Instance, id: str, spec: Spec) -> Agent:
    """The agent that would run a task. Raises what is wrong with it, or with the task's grants."""
    try:
        agent = instance.agent(spec.agent_name)
        instance.settings.model(agent.settings.model)
    except UsageError as error:
        raise FileError(file_name(id), spec.agent_line, str(error)) from error
    for grant in spec.grants:
        tools = instance.registry.tools(instance.registry.public_names)
        if (tool := tools.get(grant.tool.strip().lower())) is None:
            raise FileError(
                file_name(id), spec.grants_line, f'"{grant.tool}" is not a tool. {suggest(grant.tool, tools)}'
            )
        for name in grant.args:
            if name.lower() not in (known := tool.arguments.model_fields):
                fault = f'{tool.name} has no argument "{name}". {suggest(name, known)}'
                raise FileError(file_name(id), spec.grants_line, fault)
    return agent


def provider_is_paused(instance: Instance, connection: Connection, agent: Agent) -> bool:
    settings = instance.settings
    first = settings.model(agent.settings.model)
    try:
        models = (first, *map(settings.model, first.fallback))
        return all(KeyBreaker(instance, model).is_paused(connection) for model in models)
    except UsageError:  # a missing key, which the run will report
        return False


def lack_of_budget(instance: Instance, connection: Connection, task: Task, agent: Agent) -> OverBudget | None:
    """By what the task's first call is known to need: from an earlier try with this model, else the least it can be."""
    model = instance.settings.model(agent.settings.model)
    if task.needs and task.needs["terms"] == terms(instance, task, agent):
        need = Amount(*task.needs["amount"])
    else:
        need = Amount.of((model.output_price or 0) * model.max_output_tokens / 1e6, 0)
    return Budget(instance).obstacle(connection, agent, need)


def terms(instance: Instance, task: Task, agent: Agent) -> str:
    """Changes with whatever could make a task's first call cheaper."""
    model = instance.settings.model(agent.settings.model)
    return f"{model.model} {model.input_price} {model.output_price} {model.max_output_tokens} {len(str(task.spec))}"
