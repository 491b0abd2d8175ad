// Advances the match and insert states of a read-to-haplotype model by a base.

typedef struct {
  float *match, *insert, *del;
} hmm_row;

typedef struct {
  float stay, close, open, extend;
} transitions;

void pair_hmm_row(hmm_row *cur, const hmm_row *prev, const char *haplotype,
                  int len, char base, float error, const transitions *t) {
  const float agree = 1.0f - error, differ = error / 3.0f;
  cur->match[0] = cur->insert[0] = 0.0f;
  for (int j = 1; j <= len; j++) {
    char h = haplotype[j - 1];
    float prior = (h == base || h == 'N') ? agree : differ;
    cur->match[j] =
        prior * (prev->match[j - 1] * t->stay +
                 (prev->insert[j - 1] + prev->del[j - 1]) * t->close);
    cur->insert[j] = prev->match[j] * t->open + prev->insert[j] * t->extend;
  }
}

#ifdef SETUP
SETUP(pair_hmm_row, 45, 1500, 4500000) {
  hmm_row prev, cur = {0};
  prev.match = RANDOM(n + 1, float, 0.001, 1);
  prev.insert = RANDOM(n + 1, float, 0.001, 0.1);
  prev.del = RANDOM(n + 1, float, 0.001, 0.1);
  cur.match = ZEROS(n + 1, float);
  cur.insert = ZEROS(n + 1, float);
  char *haplotype = RANDOM(n, char, 0, 3);
  for (int i = 0; i < n; i++)
    haplotype[i] = "ACGT"[haplotype[i] & 3];
  transitions t = {0.998f, 0.9f, 0.001f, 0.1f};
  REPEAT pair_hmm_row(&cur, &prev, haplotype, n, 'G', 0.01f, &t);
}
#endif
