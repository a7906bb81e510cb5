"""What tracking costs, beside its bare networks and beside FaceLandmarker, on the same frames in one run."""

from pathlib import Path

from cabinet.core.paths import find_home
from cabinet.lab.bench.figure import Figure, Options
from cabinet.lab.bench.slow_tracking import measure_slow_tracking
from cabinet.lab.bench.tracking_costs import measure_costs
from cabinet.settings.live import in_force


def measure(options: Options) -> list[Figure]:
    """The baseline cuts this process off from the network for good."""
    home = find_home()
    model_dir = in_force(home).camera.model_dir
    return [*measure_cpu(options.video, model_dir), *measure_slow_tracking(model_dir)]


def measure_cpu(video: Path | None, model_dir: str) -> list[Figure]:
    costs = measure_costs(video, model_dir)
    figures = [
        Figure("Faces tracked", costs.faces, "a frame"),
        Figure("Tracking", costs.tracker_ms, "ms of CPU a frame"),
        # With no face there is no mesh to compare with, only the watch for a newcomer.
        Figure(
            "Tracking beside its bare networks",
            costs.tracker_ms / costs.networks_ms,
            "times",
            at_most=1.35 if costs.faces >= 1 else None,
        ),
        Figure("Tracking an empty room", costs.empty_room_ms, "ms of CPU a frame"),
    ]
    if costs.baseline:
        figures += [
            Figure("Faces that FaceLandmarker tracked", costs.baseline.faces, "a frame"),
            Figure("FaceLandmarker", costs.baseline.ms, "ms of CPU a frame"),
            # It spends nothing on a face that it misses, so the target holds only if it finds about as many.
            Figure(
                "FaceLandmarker beside tracking",
                costs.baseline.ms / costs.tracker_ms,
                "times",
                at_least=4 if costs.baseline.faces >= 0.9 * costs.faces else None,
            ),
        ]
    return figures
