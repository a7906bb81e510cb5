import hashlib
import zipfile

import pytest

from cabinet.core.errors import CabinetError
from cabinet.vision import models

WEIGHTS = b"weights"
SMALL = models.Model("inside/small.tflite", hashlib.sha256(WEIGHTS).hexdigest())


@pytest.fixture
def wheels(monkeypatch, tmp_path):
    """The real pip, looking only in this folder."""
    (folder := tmp_path / "wheels").mkdir()
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(folder))
    monkeypatch.setattr(models, "DETECTOR", SMALL)
    monkeypatch.setattr(models, "MESH", SMALL)
    monkeypatch.setattr(models, "SEGMENTER", SMALL)
    return folder


def test_models_are_read_out_of_the_wheel_once(wheels, tmp_path):
    with zipfile.ZipFile(path := wheels / "mediapipe-0.10.18-py3-none-any.whl", "w") as wheel:
        wheel.writestr(SMALL.origin, WEIGHTS)
        wheel.writestr("mediapipe-0.10.18.dist-info/WHEEL", "Wheel-Version: 1.0\n")
        wheel.writestr(
            "mediapipe-0.10.18.dist-info/METADATA",
            "Metadata-Version: 2.1\nName: mediapipe\nVersion: 0.10.18\n",
        )
    models.fetch_networks(folder := tmp_path / "models")
    path.unlink()
    models.fetch_networks(folder)
    assert [entry.name for entry in folder.iterdir()] == [SMALL.name]
    assert models.load(SMALL, str(folder)) == WEIGHTS


def test_offline_the_fetch_says_so(wheels, tmp_path):
    with pytest.raises(CabinetError, match="is the network up"):
        models.fetch_networks(tmp_path)


def test_a_wrong_download_is_not_kept(tmp_path):
    with pytest.raises(CabinetError, match="wrong checksum"):
        models.store(SMALL, b"a captive portal's page", tmp_path)
    assert not any(tmp_path.iterdir())


def test_a_missing_or_damaged_model_names_the_cure(tmp_path):
    with pytest.raises(CabinetError, match=r"small\.tflite is not in .*cabinet\.vision\.models"):
        models.load(SMALL, str(tmp_path))
    (tmp_path / SMALL.name).write_bytes(WEIGHTS[:3])
    with pytest.raises(CabinetError, match="is damaged: delete it"):
        models.load(SMALL, str(tmp_path))
