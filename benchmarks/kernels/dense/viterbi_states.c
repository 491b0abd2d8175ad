// Finds the best score and predecessor of each hidden state at each time.
#include <stdint.h>

void viterbi_states(int states, int steps, const float *log_trans,
                    const float *log_emit, float *score, uint16_t *back) {
  for (int s = 0; s < states; s++)
    score[s] = log_emit[s];
  for (int t = 1; t < steps; t++) {
    const float *prev = &score[(t - 1) * states];
    for (int to = 0; to < states; to++) {
      float best = prev[0] + log_trans[to];
      int arg = 0;
      for (int from = 1; from < states; from++) {
        float cand = prev[from] + log_trans[from * states + to];
        if (cand > best) {
          best = cand;
          arg = from;
        }
      }
      score[t * states + to] = best + log_emit[t * states + to];
      back[t * states + to] = arg;
    }
  }
}

#ifdef SETUP
SETUP(viterbi_states, 12, 80, 440) {
  float *log_trans = RANDOM(n * n, float, -9, -1),
        *log_emit = RANDOM(n * n, float, -6, -1);
  float *score = ZEROS(n * n, float);
  uint16_t *back = ZEROS(n * n, uint16_t);
  REPEAT viterbi_states(n, n, log_trans, log_emit, score, back);
}
#endif
