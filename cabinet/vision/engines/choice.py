"""Opens the engine that the settings name."""

from cabinet.vision.engines.engine import Engine
from cabinet.vision.settings import CameraSettings


def open_engine(settings: CameraSettings, threads: int = 1) -> Engine:
    """Each engine is imported only when chosen: both are large, and mediapipe can crash on import."""
    if settings.engine == "mediapipe":
        from cabinet.vision.engines.landmarker import LandmarkerEngine

        return LandmarkerEngine(settings.model_dir)
    from cabinet.vision.engines.mesh import MeshEngine

    return MeshEngine(settings.model_dir, threads)
