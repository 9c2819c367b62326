"""What runs a trained network: torch for a checkpoint, and ONNX Runtime for a bundle."""
