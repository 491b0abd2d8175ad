// Advances falling particles by one time step.

struct particles {
  float *x, *y, *vx, *vy;
  float gravity;
  int count;
};

void particle_step(struct particles *p, float dt) {
  for (int i = 0; i < p->count; i++) {
    p->vy[i] -= p->gravity * dt;
    p->x[i] += p->vx[i] * dt;
    p->y[i] += p->vy[i] * dt;
  }
}

#ifdef SETUP
SETUP(particle_step, 30, 5000, 8000000) {
  struct particles p = {RANDOM(n, float, 0, 100),
                        RANDOM(n, float, 0, 100),
                        RANDOM(n, float, -5, 5),
                        RANDOM(n, float, -5, 5),
                        9.81f,
                        n};
  REPEAT particle_step(&p, 0.01f);
}
#endif
