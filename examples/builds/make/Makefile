# make CC="quince cc"
VPATH = ..

hello: main.o libgreeter.so
	$(CC) main.o -L. -lgreeter -Wl,-rpath,'$$ORIGIN' -o $@

libgreeter.so: greeter.o
	$(CC) -shared $^ -o $@

%.o: %.m greeter.h
	$(CC) -fPIC $(CFLAGS) -c $< -o $@
