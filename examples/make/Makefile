# Make's built-in rules compile and link with $(CC).
VPATH = ../src
CFLAGS = -O2

main: main.o peaks.o
main.o peaks.o: peaks.h

.PHONY: clean
clean:
	$(RM) main *.o
