"""`tallycam serve` as a user runs it, in a process of its own."""

import re
import subprocess
import sys

import httpx2


class Served:
    def __init__(self, *flags):
        self._flags = flags
        self.port = 0
        self.start()

    def start(self):
        """Returns once the server has said that it is up. A restart keeps the port."""
        self.process = launch("--port", str(self.port), *self._flags)
        self.greeting = ""
        for line in self.process.stdout:
            self.greeting += line
            if "Ctrl-C" in line:
                break
        else:
            raise AssertionError(self.process.stderr.read())
        self.address, port = re.search(r"(https?://127.0.0.1:(\d+))", self.greeting).groups()
        self.port = int(port)

    def kill(self):
        """Gives what it wrote to standard error."""
        self.process.kill()
        return self.process.communicate()[1]

    def client(self, **options):
        return httpx2.Client(base_url=self.address, trust_env=False, timeout=60, **options)


def launch(*flags):
    command = [sys.executable, "-m", "tallycam", "serve", "--no-browser", *flags]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen(command, text=True, errors="replace", **pipes)
