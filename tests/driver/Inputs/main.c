#include "check.h"

int main(void) { check(add); }
