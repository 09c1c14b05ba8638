"""PostgreSQL, Redis and nginx as Debian installs them, each on loopback and in a scratch folder."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import sqlalchemy as sa

from tests.end_to_end.project import ROOT, free_port, wait_until

DEPLOYMENT = ROOT / "bot_project/deployment"
PASSWORD = "not-to-be-logged"
_FOLDERS = [os.environ["PATH"], "/usr/sbin", *map(str, Path("/usr/lib/postgresql").glob("*/bin"))]
# PostgreSQL refuses to run as root.
_USER = "nobody" if os.geteuid() == 0 else None


def program(name):
    found = shutil.which(name, path=os.pathsep.join(_FOLDERS))
    assert found, f"{name} is missing. Run `make services`."
    return found


def is_listening(port):
    with suppress(ConnectionError), socket.create_connection(("127.0.0.1", port)):
        return True


class Service:
    stop_signal = signal.SIGTERM

    def __init__(self):
        self.port, self.folder = free_port(), Path(tempfile.mkdtemp(prefix="cqg-"))
        if _USER:
            shutil.chown(self.folder, _USER)

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)

    def spawn(self, name, *arguments):
        with (self.folder / "output.log").open("a") as log:
            command = [program(name), *map(str, arguments)]
            return subprocess.Popen(command, cwd=self.folder, user=_USER, stdout=log, stderr=log)

    def start(self):
        def is_up():
            assert self.process.poll() is None, (self.folder / "output.log").read_text()
            return self.answers()

        self.process = self.spawn(*self.command())
        wait_until(is_up)

    def answers(self):
        return is_listening(self.port)

    def stop(self):
        self.process.send_signal(self.stop_signal)
        self.process.wait()

    @contextmanager
    def down(self):
        self.stop()
        try:
            yield
        finally:
            self.start()


class Postgres(Service):
    # As in a crash: no connection is told, and the next start recovers from the log.
    stop_signal = signal.SIGQUIT

    def __enter__(self):
        (self.folder / "password").write_text(PASSWORD)
        options = ["--username=cqg", "--pwfile=password", "--auth=scram-sha-256", "--no-sync"]
        assert self.spawn("initdb", *options, "--encoding=UTF8", "--locale=C", "data").wait() == 0
        self.start()
        self.engine("postgres").execute("CREATE DATABASE cqg")
        return self

    def command(self):
        return ["postgres", "-D", "data", "-h", "127.0.0.1", "-p", self.port, "-k", ""]

    def answers(self):
        with suppress(sa.exc.OperationalError):
            return self.engine("postgres").scalar("SELECT 1")

    def engine(self, name="cqg"):
        url = f"postgresql://cqg:{PASSWORD}@127.0.0.1:{self.port}/{name}"
        return sa.create_engine(url, poolclass=sa.pool.NullPool, isolation_level="AUTOCOMMIT")

    @contextmanager
    def saves_held_up(self):
        """Gives a function that waits until so many saves have begun."""

        def wait_for(count):
            waiting = "SELECT count(*) FROM pg_locks WHERE NOT granted"
            wait_until(lambda: self.engine().scalar(waiting) >= count, pause=0.02)

        with self.engine().connect() as database:
            database.execute("BEGIN; LOCK TABLE events IN SHARE MODE")
            yield wait_for


class Redis(Service):
    stop_signal = signal.SIGKILL

    def command(self):
        address = ["--bind", "127.0.0.1", "--port", self.port]
        return ["redis-server", *address, "--save", "", "--requirepass", PASSWORD]


class Nginx(Service):
    """On the shipped file, with only its addresses and paths changed."""

    def __init__(self, ports):
        super().__init__()
        site = (DEPLOYMENT / "nginx.conf").read_text()
        for number, port in enumerate(ports, start=11):
            site = site.replace(f"10.0.0.{number}:5005", f"127.0.0.1:{port}")
        site = site.replace("listen 443", f"listen 127.0.0.1:{self.port}")
        site = site.replace("/etc/nginx/cqg", str(self.folder))
        assert "10.0.0." not in site
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        scratch = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
        (self.folder / "nginx.conf").write_text(
            f"daemon off; pid nginx.pid; events {{}} http {{ access_log off; {scratch}\n{site} }}"
        )
        hashed = subprocess.check_output([program("openssl"), "passwd", "-6", PASSWORD], text=True)
        for login in ("learners", "programs"):
            (self.folder / login).write_text(f"{login}:{hashed}")
        subject = ["-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1"]
        files = ["-keyout", "key.pem", "-out", "certificate.pem"]
        key = ["-newkey", "rsa:2048", "-nodes"]
        assert self.spawn("openssl", "req", "-x509", *key, *subject, *files).wait() == 0

    def command(self):
        return ["nginx", "-p", self.folder, "-c", "nginx.conf", "-e", "stderr"]
