"""The ONNX files and their loading."""
