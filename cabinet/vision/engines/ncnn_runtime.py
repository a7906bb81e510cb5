"""Runs the mesh with ncnn, which needs a third fewer instructions than LiteRT on a Pi, for the same result.

The model is translated in memory as it loads. Only the operators of that one file are known, and its hash
has been checked. ncnn's wiki gives the format, in "param-and-model-file-structure" and "operators".
"""

import os
from collections import Counter
from typing import Any

import ncnn
import numpy as np
from ai_edge_litert import schema_py_generated as tflite
from numpy.typing import NDArray

from cabinet.vision.frames import Pixels
from cabinet.vision.people.reading import Floats

_MAGIC = 7767517
_FLOAT32_TAG = bytes(4)
_PAD_AS_TENSORFLOW = -233
_Op = tflite.BuiltinOperator


class NcnnRuntime:
    def __init__(self, model: bytes) -> None:
        translated = _Translation(model)
        self._input, self._outputs = translated.input, translated.outputs
        self._net = ncnn.Net()
        options = self._net.opt
        options.num_threads = 1
        # Its half precision, which a Pi 5 would choose, moves the landmarks by more than a pixel.
        options.use_fp16_storage = options.use_fp16_packed = options.use_fp16_arithmetic = False
        # `load_model_mem` would go on pointing into a copy that is freed as it returns.
        with os.fdopen(os.memfd_create("facecade-mesh"), "wb", buffering=0) as file:
            file.write(translated.weights)
            path = f"/proc/self/fd/{file.fileno()}"
            if self._net.load_param_mem(translated.text()) or self._net.load_model(path):
                raise RuntimeError("ncnn refused the translated mesh")

    def run(self, picture: Pixels | Floats) -> tuple[Floats, Floats]:
        """The picture is RGB bytes."""
        levels = ncnn.Mat.from_pixels(picture, ncnn.Mat.PixelType.PIXEL_RGB, *picture.shape[1::-1])
        levels.substract_mean_normalize([], [1 / 255] * 3)
        with self._net.create_extractor() as extractor:
            extractor.input(self._input, levels)
            values, scores = (np.array(extractor.extract(name)[1]) for name in self._outputs)
        return values, scores


class _Translation:
    """A TensorFlow Lite graph as ncnn's layers and weights. Tensors become blobs named by their numbers."""

    def __init__(self, model: bytes) -> None:
        self._model = tflite.ModelT.InitFromPackedBuf(model, 0)
        self._graph = graph = self._model.subgraphs[0]
        self.input, self.outputs = str(graph.inputs[0]), [str(tensor) for tensor in graph.outputs]
        self.weights = bytearray()
        self._constants: dict[int, Floats] = {}
        self._readers = Counter(tensor for operator in graph.operators for tensor in operator.inputs)
        self._unread: dict[int, list[str]] = {}
        self._layers: list[str] = []
        self._blobs = 0
        self._add("Input", [], graph.inputs[0], "")
        for operator in graph.operators:
            self._translate(operator)

    def text(self) -> str:
        return "\n".join([str(_MAGIC), f"{len(self._layers)} {self._blobs}", *self._layers, ""])

    def _translate(self, operator: Any) -> None:
        (source, *others), (result,), options = operator.inputs, operator.outputs, operator.builtinOptions
        match self._model.operatorCodes[operator.opcodeIndex].deprecatedBuiltinCode:
            case _Op.DEQUANTIZE:
                self._constants[result] = self._stored(source, np.float16).astype(np.float32)
            case _Op.CONV_2D | _Op.DEPTHWISE_CONV_2D as kind:
                kernel, bias = (self._constants[tensor] for tensor in others)
                depthwise = kind == _Op.DEPTHWISE_CONV_2D
                kernel = kernel.transpose((3, 0, 1, 2) if depthwise else (0, 3, 1, 2))
                self.weights += _FLOAT32_TAG + kernel.tobytes() + bias.tobytes()
                padding = _PAD_AS_TENSORFLOW if options.padding == tflite.Padding.SAME else 0
                shape = (
                    f"0={bias.size} 1={kernel.shape[-1]} 3={options.strideW} 4={padding} 5=1 6={kernel.size}"
                )
                if depthwise:
                    self._add("ConvolutionDepthWise", [source], result, f"{shape} 7={bias.size}")
                else:
                    self._add("Convolution", [source], result, shape)
            case _Op.PRELU:
                slopes = self._constants[others[0]]
                self.weights += slopes.tobytes()
                self._add("PReLU", [source], result, f"0={slopes.size}")
            case _Op.ADD:
                self._add("BinaryOp", [source, *others], result, "0=0")
            case _Op.MAX_POOL_2D:
                self._add("Pooling", [source], result, f"0=0 1={options.filterWidth} 2={options.strideW} 5=1")
            case _Op.PAD:
                more_channels = self._stored(others[0], np.int32)[3, 1]
                self._add("Padding", [source], result, f"8={more_channels}")
            case unknown:
                raise NotImplementedError(f"TensorFlow Lite's operator {unknown}")

    def _stored(self, number: int, kind: type[np.generic]) -> NDArray[Any]:
        tensor = self._graph.tensors[number]
        return np.frombuffer(self._model.buffers[tensor.buffer].data, kind).reshape(tensor.shape)

    def _add(self, kind: str, sources: list[int], result: int, parameters: str) -> None:
        self._line(kind, [self._unread[source].pop() for source in sources], [str(result)], parameters)
        self._unread[result] = [str(result)]
        # A blob may have only one reader.
        if (readers := self._readers[result]) > 1:
            self._unread[result] = [f"{result}.{copy}" for copy in range(readers)]
            self._line("Split", [str(result)], self._unread[result], "")

    def _line(self, kind: str, inputs: list[str], outputs: list[str], parameters: str) -> None:
        blobs = f"{len(inputs)} {len(outputs)} {' '.join(inputs + outputs)}"
        self._layers.append(f"{kind} layer{len(self._layers)} {blobs} {parameters}")
        self._blobs += len(outputs)
