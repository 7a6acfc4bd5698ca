"""Makes the ONNX files. Run it as `python -m models.training`."""
