"""Calls keep_peaks in ./libpeaks.so."""

import ctypes

floats = ctypes.POINTER(ctypes.c_float)
keep_peaks = ctypes.CDLL("./libpeaks.so").keep_peaks
keep_peaks.argtypes = [floats, floats, ctypes.c_int, ctypes.c_float]
keep_peaks.restype = ctypes.c_int

Samples = ctypes.c_float * 1000
samples, peaks = Samples(*(i * 37 % 100 for i in range(1000))), Samples()
count = keep_peaks(peaks, samples, len(samples), 89)
print(count, "peaks, starting with", peaks[:3])
