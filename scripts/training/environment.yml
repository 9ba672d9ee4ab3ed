channels: [conda-forge]
dependencies: [python=3.11, pytorch-cpu=2.13, onnx, numpy, ruff, mypy]
