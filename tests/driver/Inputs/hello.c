#include <stddef.h>
#include <stdio.h>

int main(void) { printf("hello %zu\n", sizeof(max_align_t)); }
