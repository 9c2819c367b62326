"""Bundles: detectors that are stored as ONNX and JSON, and run without torch."""
