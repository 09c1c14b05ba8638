"""Rasa's server, on a socket that the parent has bound. It fails where Rasa would limp on."""

from pathlib import Path
from typing import Any

from rasa_cqg.bot.launch.child import Parent, run_child
from rasa_cqg.errors import CqgError


def serve(parent: Parent) -> None:
    # Imported here: that takes seconds, in which the child must already die with its parent.
    from rasa.core import run
    from rasa.core.agent import Agent
    from rasa.core.lock_store import LockStore
    from rasa.core.utils import AvailableEndpoints
    from rasa.utils.common import configure_logging_and_warnings
    from rasa.utils.endpoints import EndpointConfig
    from rasa.utils.io import configure_colored_logging
    from rasa.utils.log_utils import configure_structlog
    from sanic.response import redirect

    from rasa_cqg.bot.launch.rasa_model import current_model
    from rasa_cqg.bot.launch.store import open_store, recent_quizzes
    from rasa_cqg.bot.serving.readiness import check_locks, failure
    from rasa_cqg.bot.web.channel import WebChannel
    from rasa_cqg.bot.web.rest import RestChannel

    configure_logging_and_warnings()
    configure_colored_logging(None)
    configure_structlog()  # Left alone, it would log every message.

    for required in ("domain.yml", "endpoints.yml", "credentials.yml"):
        if not Path(required).exists():
            raise CqgError(f"The bot's folder has no {required}.")
    endpoints = AvailableEndpoints.read_endpoints("endpoints.yml")
    store = open_store(endpoints.tracker_store)
    model = current_model(lambda: parent.report(note="Training Rasa's small model."))
    agent = Agent(
        generator=endpoints.nlg,
        tracker_store=store,
        lock_store=LockStore.create(endpoints.lock_store),
        action_endpoint=EndpointConfig(parent.options["action_url"]),
    )
    try:
        agent.load_model(model)
    except Exception as error:
        raise CqgError(
            f"Rasa's model {model} cannot be loaded ({error}). Delete it, and it is trained again."
        ) from error

    async def report_ready(*_: Any) -> None:
        if cause := await failure(check_locks, agent):
            parent.report(error=f"The lock store of endpoints.yml cannot be used: {cause}")
            return
        prefix = parent.options["resume_prefix"]
        quizzes = await recent_quizzes(store, prefix) if prefix else []
        parent.report(ready={"quizzes": quizzes, "has_page": has_page})

    # A terminal conversation opens none of the project's other channels.
    channels = (
        [RestChannel()]
        if parent.is_for_a_terminal
        else run.create_http_input_channels(None, "credentials.yml")
    )
    app = run.configure_app(channels, enable_api=False)
    if has_page := any(isinstance(channel, WebChannel) for channel in channels):
        # The bare address is short enough to write on a board.
        app.register_middleware(
            lambda request: redirect("webhooks/web/") if request.path == "/" else None
        )
    app.ctx.agent = agent
    app.register_listener(report_ready, "after_server_start")
    parent.run(app)


if __name__ == "__main__":
    run_child(serve)
