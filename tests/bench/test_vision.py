from cabinet.bench.figure import Options
from cabinet.bench.vision import measure
from cabinet.vision.portrait import write_portrait_video
from tests.operating import cabinet


def test_it_times_a_video_and_leaves_out_a_baseline_that_cannot_run(tmp_path, capfd, caplog):
    video = write_portrait_video(tmp_path / "two.mp4", seconds=0.3, people=2)
    (tmp_path / "face_landmarker.task").write_text("damaged")
    assert cabinet(capfd, "config", "set", "camera.model_dir", tmp_path).code == 0
    figures = {figure.name: figure.value for figure in measure(Options(video))}
    assert figures["Faces tracked"] == 2
    assert figures["Tracking beside its bare networks"] > 1
    assert not any("FaceLandmarker" in name for name in figures)
    assert "FaceLandmarker is left out" in caplog.text
