// Where a Mac keeps <pthread.h>.
#include <pthread.h>
#include <sys/qos.h>
