exports_files([
    "lit.cfg.py",
    "run.sh",
])
