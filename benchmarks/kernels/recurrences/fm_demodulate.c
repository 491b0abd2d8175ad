// Recovers audio from the turn between each complex sample and the one before.

typedef struct {
  float prev_i, prev_q;
  float gain;
} fm_state;

void fm_demodulate(fm_state *st, const float *iq, float *audio, int frames) {
  float pi = st->prev_i, pq = st->prev_q;
  for (int left = frames; left > 0; --left) {
    float i = *iq++;
    float q = *iq++;
    float power = i * i + q * q;
    *audio++ = power > 1e-12f ? st->gain * (q * pi - i * pq) / power : 0.0f;
    pi = i;
    pq = q;
  }
  st->prev_i = pi;
  st->prev_q = pq;
}

#ifdef SETUP
SETUP(fm_demodulate, 48, 2400, 8000000) {
  fm_state *st = (fm_state *)RANDOM(3, float, 0.5, 1);
  float *iq = RANDOM(2 * n, float, -1, 1), *audio = ZEROS(n, float);
  REPEAT fm_demodulate(st, iq, audio, n);
}
#endif
