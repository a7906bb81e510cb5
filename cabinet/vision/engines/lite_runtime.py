"""Runs a network with LiteRT."""

from copy import copy
from functools import cache

import flatbuffers
import numpy as np
from ai_edge_litert import schema_py_generated as tflite
from ai_edge_litert.interpreter import Interpreter

from cabinet.core.log import stderr_silenced
from cabinet.vision.frames import Pixels
from cabinet.vision.people.reading import Floats


class LiteRuntime:
    def __init__(self, model: bytes) -> None:
        with stderr_silenced():
            self._interpreter = Interpreter(model_content=model, num_threads=1)
            self._interpreter.allocate_tensors()
        # These give views of the network's own memory.
        self._input = self._interpreter.tensor(self._interpreter.get_input_details()[0]["index"])
        outputs = [self._interpreter.tensor(each["index"]) for each in self._interpreter.get_output_details()]
        # The segmenter's one output is both.
        self._values, self._scores = outputs[0], outputs[-1]

    def run(self, picture: Pixels | Floats) -> tuple[Floats, Floats]:
        self._input()[0] = picture
        self._interpreter.invoke()
        return self._values(), self._scores()


@cache
def optimised(mesh: bytes) -> bytes:
    """The mesh with the same results for about a twentieth less work, and taking its picture as bytes."""
    model = tflite.ModelT.InitFromPackedBuf(mesh, 0)
    graph = model.subgraphs[0]
    makers = {operator.outputs[0]: operator for operator in graph.operators}
    for operator in graph.operators:
        if model.operatorCodes[operator.opcodeIndex].deprecatedBuiltinCode == tflite.BuiltinOperator.PRELU:
            # With the slopes repeated along a row, XNNPACK makes one call for the row, not one a pixel.
            source, slopes = operator.inputs
            dequantize = makers[slopes]
            stored = graph.tensors[dequantize.inputs[0]]
            _, _, width, channels = graph.tensors[source].shape
            stored.shape = graph.tensors[slopes].shape = [1, width, channels]
            model.buffers[stored.buffer].data = np.tile(model.buffers[stored.buffer].data, width)
    picture, widen = copy(graph.tensors[graph.inputs[0]]), copy(dequantize)
    picture.type, picture.quantization = tflite.TensorType.UINT8, tflite.QuantizationParametersT()
    picture.quantization.scale, picture.quantization.zeroPoint = [1 / 255], [0]
    widen.inputs, widen.outputs = [len(graph.tensors)], graph.inputs
    graph.inputs, graph.tensors, graph.operators = (
        widen.inputs,
        [*graph.tensors, picture],
        [widen, *graph.operators],
    )
    builder = flatbuffers.Builder(len(mesh))
    builder.Finish(model.Pack(builder), b"TFL3")
    return bytes(builder.Output())
