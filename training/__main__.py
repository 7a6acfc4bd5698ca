import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Before NumPy loads. Its threads only spin on matrices this small.

if __name__ == "__main__":
    from .command import main

    main()
