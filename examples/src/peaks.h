// The library that each build example makes.
#pragma once

// Copies the samples above `limit` to `peaks`, and returns how many there are.
int keep_peaks(float *peaks, const float *samples, int count, float limit);
