/* Preloaded ahead of libfaketime, this gives timed waits back to libc. On Arm, libfaketime ends every wait on the
 * monotonic clock at once, even when it is not faking that clock, and a JVM then does nothing but spin. */
#include <dlfcn.h>
#include <pthread.h>

typedef int (*timedwait)(pthread_cond_t *, pthread_mutex_t *, const struct timespec *);

int pthread_cond_timedwait(pthread_cond_t *condition, pthread_mutex_t *mutex, const struct timespec *until) {
    static timedwait real;
    if (!real) {
        real = (timedwait) dlsym(dlopen("libc.so.6", RTLD_LAZY), "pthread_cond_timedwait");
    }
    return real(condition, mutex, until);
}
