"""Tests against public data sets that are not part of this repository: a folder `shared/data` beside the checkout."""

import os
from pathlib import Path

import pytest


@pytest.fixture
def data():
    folder = Path(__file__).resolve().parents[3] / "shared/data"
    if not folder.is_dir():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"the data sets are not in {folder}")
    return folder
