"""Runs a network with LiteRT."""

from functools import cache

import flatbuffers
import numpy as np
from ai_edge_litert import schema_py_generated as tflite
from ai_edge_litert.interpreter import Interpreter

from cabinet.core.log import hushed
from cabinet.vision.frames import Pixels
from cabinet.vision.people.reading import Floats


class LiteRuntime:
    def __init__(self, model: bytes) -> None:
        with hushed():
            self._interpreter = Interpreter(model_content=model, num_threads=1)
            self._interpreter.allocate_tensors()
        # These give views of the network's own memory.
        self._input = self._interpreter.tensor(self._interpreter.get_input_details()[0]["index"])
        self._values, self._scores = (
            self._interpreter.tensor(output["index"]) for output in self._interpreter.get_output_details()
        )

    def feed(self, rgb: Pixels, scale: float, offset: float) -> None:
        levels = self._input()
        levels[0] = rgb
        levels *= scale
        if offset:
            levels += offset

    def run(self) -> tuple[Floats, Floats]:
        self._interpreter.invoke()
        return self._values(), self._scores()


@cache
def with_row_slopes(mesh: bytes) -> bytes:
    """The same network, a little quicker: with each PReLU's slopes repeated, one call does a whole row."""
    model = tflite.ModelT.InitFromPackedBuf(mesh, 0)
    graph = model.subgraphs[0]
    makers = {operator.outputs[0]: operator for operator in graph.operators}
    for operator in graph.operators:
        if model.operatorCodes[operator.opcodeIndex].deprecatedBuiltinCode == tflite.BuiltinOperator.PRELU:
            source, slopes = operator.inputs
            # They are stored at half precision, and an earlier operator widens them.
            stored = graph.tensors[makers[slopes].inputs[0]]
            _, _, width, channels = graph.tensors[source].shape
            stored.shape = graph.tensors[slopes].shape = [1, width, channels]
            model.buffers[stored.buffer].data = np.tile(model.buffers[stored.buffer].data, width)
    builder = flatbuffers.Builder(len(mesh))
    builder.Finish(model.Pack(builder), b"TFL3")
    return bytes(builder.Output())
