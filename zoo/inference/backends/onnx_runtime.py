"""ONNX Runtime with its telemetry off. Import it through here, before any of its own modules."""

import os

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # it is read once, as the library loads

import onnxruntime

onnxruntime.disable_telemetry_events()  # for Windows, and for a program that loaded it before us

__all__ = ["onnxruntime"]
