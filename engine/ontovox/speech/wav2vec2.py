"""Turns a wav2vec 2.0 checkpoint into an eight-bit ONNX graph, so that neither export nor use needs torch."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from safetensors import safe_open

_LARGEST_WEIGHT = 63
"""Larger weights overflow the eight-bit multiplication of processors without VNNI."""


def convert(checkpoint: Path, config: dict[str, Any]) -> bytes:
    """The graph takes `audio` (1, 1, samples) and gives the log probability of each letter in each frame."""
    with safe_open(checkpoint, "numpy") as weights:
        graph = _Graph(weights, config)
        output = graph.network()
    inputs = [helper.make_tensor_value_info("audio", TensorProto.FLOAT, [1, 1, None])]
    outputs = [helper.make_tensor_value_info(output, TensorProto.FLOAT, [1, None, None])]
    model = helper.make_model(
        helper.make_graph(graph.nodes, "wav2vec2", inputs, outputs, graph.constants),
        opset_imports=[helper.make_opsetid("", 20), helper.make_opsetid("com.microsoft", 1)],
        ir_version=9,
    )
    return bytes(model.SerializeToString())


class _Graph:
    def __init__(self, weights: Any, config: dict[str, Any]) -> None:
        self._weights = weights
        self._config = config
        self.nodes: list[Any] = []
        self.constants: list[TensorProto] = []

    def network(self) -> str:
        x = self._op("Transpose", self._features("audio"), perm=[0, 2, 1])
        x = self._linear(self._norm(x, "feature_projection.layer_norm"), "feature_projection.projection")
        x = self._norm(self._op("Add", x, self._positions(x)), "encoder.layer_norm")
        for layer in range(self._config["num_hidden_layers"]):
            x = self._layer(x, f"encoder.layers.{layer}")
        weight, bias = self._pair("lm_head")
        return self._op("LogSoftmax", self._op("Add", self._op("MatMul", x, weight.T), bias))

    def _features(self, x: str) -> str:
        for layer, stride in enumerate(self._config["conv_stride"]):
            name = f"feature_extractor.conv_layers.{layer}"
            x = self._op("Conv", x, self._tensor(f"{name}.conv.weight"), strides=[stride])
            if layer == 0:
                x = self._op("InstanceNormalization", x, *self._pair(f"{name}.layer_norm"))
            x = self._op("Gelu", x)
        return x

    def _positions(self, x: str) -> str:
        name = "encoder.pos_conv_embed.conv"
        length = self._tensor(f"{name}.weight_g", f"{name}.parametrizations.weight.original0")
        direction = self._tensor(f"{name}.weight_v", f"{name}.parametrizations.weight.original1")
        weight = length * direction / np.sqrt((direction**2).sum(axis=(0, 1), keepdims=True))
        width, groups = weight.shape[2], self._config["num_conv_pos_embedding_groups"]
        x = self._op("Transpose", x, perm=[0, 2, 1])
        x = self._op("Conv", x, weight, self._tensor(f"{name}.bias"), group=groups, pads=[width // 2, (width - 1) // 2])
        return self._op("Transpose", self._op("Gelu", x), perm=[0, 2, 1])

    def _layer(self, x: str, name: str) -> str:
        projections = [self._linear(x, f"{name}.attention.{part}_proj") for part in "qkv"]
        heads = self._config["num_attention_heads"]
        attended = self._op("MultiHeadAttention", *projections, domain="com.microsoft", num_heads=heads)
        x = self._norm(self._op("Add", x, self._linear(attended, f"{name}.attention.out_proj")), f"{name}.layer_norm")
        wide = self._op("Gelu", self._linear(x, f"{name}.feed_forward.intermediate_dense"))
        x = self._op("Add", x, self._linear(wide, f"{name}.feed_forward.output_dense"))
        return self._norm(x, f"{name}.final_layer_norm")

    def _linear(self, x: str, name: str) -> str:
        weight, bias = self._pair(name)
        scale = np.maximum(np.abs(weight).max(axis=1), 1e-9) / _LARGEST_WEIGHT
        rounded = np.round(weight / scale[:, None]).astype(np.int8).T
        zero = np.zeros(len(scale), np.int8)
        return self._op("DynamicQuantizeMatMul", x, rounded, scale, zero, bias, domain="com.microsoft")

    def _norm(self, x: str, name: str) -> str:
        return self._op("LayerNormalization", x, *self._pair(name), epsilon=self._config["layer_norm_eps"])

    def _pair(self, name: str) -> tuple[NDArray[Any], NDArray[Any]]:
        return self._tensor(f"{name}.weight"), self._tensor(f"{name}.bias")

    def _tensor(self, *names: str) -> NDArray[Any]:
        stored = set(self._weights.keys())
        for key in (prefix + name for name in names for prefix in ("wav2vec2.", "")):
            if key in stored:
                return np.asarray(self._weights.get_tensor(key), np.float32)
        raise KeyError(names[0])

    def _op(self, kind: str, *inputs: str | NDArray[Any], **attributes: Any) -> str:
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        output = f"{kind}{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, names, [output], **attributes))
        return output

    def _constant(self, value: NDArray[Any]) -> str:
        self.constants.append(numpy_helper.from_array(value, f"constant{len(self.constants)}"))
        return self.constants[-1].name
