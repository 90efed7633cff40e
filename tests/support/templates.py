"""Compiled templates that all of a run's processes share. Compiling them anew would be most of a test's time."""

import os
from contextlib import suppress

from jinja2 import FileSystemBytecodeCache

from scorekeeper import create_app

FOLDER_VARIABLE = "TEST_COMPILED_TEMPLATES"


class _Cache(FileSystemBytecodeCache):
    def dump_bytecode(self, bucket):
        with suppress(OSError):  # Some tests leave the server no room to write.
            super().dump_bytecode(bucket)


def create_cached_app(config):
    app = create_app(config)
    if folder := os.environ.get(FOLDER_VARIABLE):
        app.jinja_env.bytecode_cache = _Cache(folder)
    return app
