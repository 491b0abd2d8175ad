// Returns the class with the highest score, the first on a tie.

int argmax(const float *scores, int classes) {
  int best = 0;
  for (int i = 1; i < classes; i++)
    if (scores[i] > scores[best])
      best = i;
  return best;
}

#ifdef SETUP
SETUP(argmax, 21, 32000, 32000000) {
  float *scores = RANDOM(n, float, -10, 10);
  int *best = ZEROS(1, int);
  REPEAT best[0] = argmax(scores, n);
}
#endif
