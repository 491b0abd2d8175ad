// Computes the next generation on a board whose rows are reached by pointers.

void game_of_life(char **next, char **cells, int rows, int cols) {
  for (int r = 1; r <= rows; r++)
    for (int c = 1; c <= cols; c++) {
      int alive = cells[r - 1][c - 1] + cells[r - 1][c] + cells[r - 1][c + 1] +
                  cells[r][c - 1] + cells[r][c + 1] + cells[r + 1][c - 1] +
                  cells[r + 1][c] + cells[r + 1][c + 1];
      next[r][c] = alive == 3 || (alive == 2 && cells[r][c]);
    }
}

#ifdef SETUP
SETUP(game_of_life, 14, 400, 6000) {
  char **cells = ZEROS(n + 2, char *), **next = ZEROS(n + 2, char *);
  for (int r = 0; r < n + 2; r++) {
    cells[r] = RANDOM(n + 2, char, 0, 1);
    next[r] = ZEROS(n + 2, char);
  }
  REPEAT game_of_life(next, cells, n, n);
}
#endif
