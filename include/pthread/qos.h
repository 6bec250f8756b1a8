// Where a Mac keeps the classes of service for threads.
#include <sys/qos.h>
