package pages

import "golang.org/x/sys/unix"

// preferHugePages saves most page faults and TLB misses in a hash table. It is
// advice, which a kernel may decline.
func preferHugePages(b []byte) { _ = unix.Madvise(b, unix.MADV_HUGEPAGE) }
