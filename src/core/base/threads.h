/* Threads, locks and signals: those of POSIX or of Windows. */
#ifndef MF_BASE_THREADS_H
#define MF_BASE_THREADS_H

#include <stdbool.h>

/* clang-format off */
#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

typedef HANDLE mf_thread;
typedef SRWLOCK mf_lock;
typedef CONDITION_VARIABLE mf_condition;
#define MF_THREAD_FUNCTION DWORD WINAPI

static inline bool mf_thread_start(mf_thread *t, LPTHREAD_START_ROUTINE run, void *context) { return (*t = CreateThread(NULL, 0, run, context, 0, NULL)) != NULL; }
static inline void mf_thread_join(mf_thread t) { WaitForSingleObject(t, INFINITE); CloseHandle(t); }
static inline void mf_lock_init(mf_lock *l) { InitializeSRWLock(l); }
static inline void mf_lock_destroy(mf_lock *l) { (void)l; }
static inline void mf_lock_acquire(mf_lock *l) { AcquireSRWLockExclusive(l); }
static inline bool mf_lock_try(mf_lock *l) { return TryAcquireSRWLockExclusive(l); }
static inline void mf_lock_release(mf_lock *l) { ReleaseSRWLockExclusive(l); }
static inline void mf_condition_init(mf_condition *s) { InitializeConditionVariable(s); }
static inline void mf_condition_destroy(mf_condition *s) { (void)s; }
static inline void mf_condition_wait(mf_condition *s, mf_lock *l) { SleepConditionVariableSRW(s, l, INFINITE, 0); }
static inline void mf_condition_broadcast(mf_condition *s) { WakeAllConditionVariable(s); }
#else
#include <pthread.h>
#include <signal.h>

typedef pthread_t mf_thread;
typedef pthread_mutex_t mf_lock;
typedef pthread_cond_t mf_condition;
#define MF_THREAD_FUNCTION void *

/* The new thread blocks the signals that are sent to the process, which belong to the host. */
static inline bool mf_thread_start(mf_thread *t, void *(*run)(void *), void *context)
{
    static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGPROF};
    sigset_t blocked;
    sigset_t before;
    sigfillset(&blocked);
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++)
        sigdelset(&blocked, faults[i]);
    pthread_sigmask(SIG_BLOCK, &blocked, &before);
    bool has_started = pthread_create(t, NULL, run, context) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return has_started;
}
static inline void mf_thread_join(mf_thread t) { pthread_join(t, NULL); }
static inline void mf_lock_init(mf_lock *l) { pthread_mutex_init(l, NULL); }
static inline void mf_lock_destroy(mf_lock *l) { pthread_mutex_destroy(l); }
static inline void mf_lock_acquire(mf_lock *l) { pthread_mutex_lock(l); }
static inline bool mf_lock_try(mf_lock *l) { return pthread_mutex_trylock(l) == 0; }
static inline void mf_lock_release(mf_lock *l) { pthread_mutex_unlock(l); }
static inline void mf_condition_init(mf_condition *s) { pthread_cond_init(s, NULL); }
static inline void mf_condition_destroy(mf_condition *s) { pthread_cond_destroy(s); }
static inline void mf_condition_wait(mf_condition *s, mf_lock *l) { pthread_cond_wait(s, l); }
static inline void mf_condition_broadcast(mf_condition *s) { pthread_cond_broadcast(s); }
#endif
/* clang-format on */

#endif
