"""A bot's folder with the shipped endpoints for several servers, and the two servers in it."""

import multiprocessing
import os
import shutil
import sys

import psutil

from tests.end_to_end.faults.services import DEPLOYMENT, PASSWORD, is_listening
from tests.end_to_end.project import Project, free_port, wait_until
from tests.web.served import Served

# Each server is forked from a process that has imported Rasa, which is most of a start.
_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(
    ["rasa.__main__", "rasa.core.run", "rasa.engine.recipes.default_components"]
)


def _rasa(folder, environment, arguments):
    from rasa.__main__ import main

    os.chdir(folder)
    sys.path.insert(0, str(folder))  # Before the repository, which has an actions.py too.
    os.environ.update(environment)
    with (folder / "output.log").open("a") as log:
        os.dup2(log.fileno(), 1)
        os.dup2(log.fileno(), 2)
    sys.argv = ["rasa", *arguments]
    main()


class Server:
    """A plain `rasa` command."""

    def __init__(self, project, port, *arguments):
        self.project, self.port = project, port
        self.arguments = [*arguments, "--port", str(port)]

    def start(self, **environment):
        settings = (self.project.path, self.project.environment | environment, self.arguments)
        self._child = _FORKS.Process(target=_rasa, args=settings)
        self._child.start()
        self.process = psutil.Process(self._child.pid)

    def wait(self):
        def is_up():
            assert self._child.is_alive(), (self.project.path / "output.log").read_text()
            return is_listening(self.port)

        wait_until(is_up)

    def kill(self):
        self._child.kill()
        self._child.join()

    def restart(self, **environment):
        self.kill()
        self.start(**environment)
        self.wait()


class Machine(Served):
    def __init__(self, trained, folder, postgres, redis):
        shutil.copytree(trained, folder)
        shutil.copy(DEPLOYMENT / "endpoints.yml", folder)
        stores = {
            "RASA_CQG_DB_HOST": f"127.0.0.1:{postgres.port}",
            "RASA_CQG_DB_PASSWORD": PASSWORD,
            "RASA_CQG_REDIS_URL": f"redis://:{PASSWORD}@127.0.0.1:{redis.port}",
        }
        project, port = Project(folder, environment=os.environ | stores), free_port()
        super().__init__(project, f"http://127.0.0.1:{port}/")
        self.rasa = Server(project, port, "run", "--interface", "127.0.0.1")
        self.action_server = Server(project, project.action_port, "run", "actions")
        self._postgres = postgres

    @property
    def engine(self):
        return self._postgres.engine()

    @property
    def actions(self):
        return self.action_server.process

    def log(self):
        return (self.project.path / "output.log").read_text()
