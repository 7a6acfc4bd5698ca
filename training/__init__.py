"""Makes the ONNX files. Run it as `python -m training`."""
