from cabinet.lab.bench.vision import measure_cpu
from cabinet.lab.stock_portrait import write_portrait_video


def test_it_times_a_video_and_leaves_out_a_baseline_that_cannot_run(tmp_path, caplog):
    video = write_portrait_video(tmp_path / "two.mp4", seconds=0.3, people=2)
    (tmp_path / "face_landmarker.task").write_text("damaged")
    figures = {figure.name: figure.value for figure in measure_cpu(video, str(tmp_path))}
    assert figures["Faces tracked"] == 2
    assert figures["Tracking beside its bare networks"] > 1
    assert not any("FaceLandmarker" in name for name in figures)
    assert "FaceLandmarker is left out" in caplog.text
