import os
import shutil

import pytest


def program(*names, hint=None):
    """The path of the first program that is installed. Without one the test is skipped, or under CI fails."""
    search = f"{os.environ['PATH']}{os.pathsep}/usr/sbin"
    for name in filter(None, names):
        if found := shutil.which(name, path=search):
            return found
    give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
    return give_up(hint or f"install {names[0]} to run this test")
