// Combines the likelihoods of two subtrees of a phylogeny at every site, each
// through its branch's matrix of amino-acid substitutions.
#define STATES 20

typedef struct {
  const double *partials; // sites x STATES
  const double *matrix;   // STATES x STATES
} branch;

void conditional_likelihoods(double *parent, const branch *left,
                             const branch *right, unsigned sites) {
  const double *a = left->partials, *b = right->partials;
  for (unsigned site = 0; site < sites; ++site) {
    const double *pa = left->matrix, *pb = right->matrix;
    for (unsigned i = 0; i < STATES; ++i) {
      double from_left = 0, from_right = 0;
      for (unsigned j = 0; j < STATES; ++j) {
        from_left += pa[j] * a[j];
        from_right += pb[j] * b[j];
      }
      parent[i] = from_left * from_right;
      pa += STATES;
      pb += STATES;
    }
    parent += STATES;
    a += STATES;
    b += STATES;
  }
}

#ifdef SETUP
SETUP(conditional_likelihoods, 6, 300, 200000) {
  branch child[2];
  for (int c = 0; c < 2; c++) {
    child[c].partials = RANDOM(n * STATES, double, 0.001, 1);
    child[c].matrix = RANDOM(STATES * STATES, double, 0.001, 0.1);
  }
  double *parent = ZEROS(n * STATES, double);
  REPEAT conditional_likelihoods(parent, &child[0], &child[1], n);
}
#endif
