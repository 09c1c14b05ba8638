"""The action server, on a socket that the parent has bound."""

import logging
import os

from rasa_cqg.bot.launch.child import Parent, run_child


def serve(parent: Parent) -> None:
    from rasa_cqg.asking.cores import share_cores
    from rasa_cqg.bot.runtime import warm_tutor

    if not parent.is_for_a_terminal:
        share_cores()
    # Until the models are loaded, stderr is the user's terminal, for the progress bars.
    warm_tutor()
    os.dup2(1, 2)
    from rasa_sdk.endpoint import create_app

    logging.basicConfig(level=logging.INFO)
    app = create_app("actions", cors_origins=None)
    app.register_listener(lambda *_: parent.report(ready={}), "after_server_start")
    parent.run(app)


if __name__ == "__main__":
    run_child(serve)
